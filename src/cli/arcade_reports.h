/* The operator's actions that print what is in an arcade. */
#pragma once

#include "cli/options.h"

/* A folder that does not exist is reported as an empty arcade. */
bool arcade_print_json(const Arguments *arguments, Error *error);

bool arcade_print_limits(const Arguments *arguments, Error *error);
bool arcade_print_players(const Arguments *arguments, Error *error);
bool arcade_print_boards(const Arguments *arguments, Error *error);
bool arcade_print_levels(const Arguments *arguments, Error *error);
