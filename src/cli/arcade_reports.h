/* What an arcade's operator can have printed. None of it changes anything. */
#pragma once

#include "cli/options.h"

/* A folder that does not exist is an arcade that nobody has visited. */
bool arcade_reports_json(const Arguments *arguments, Error *error);

bool arcade_reports_limits(const Arguments *arguments, Error *error);
bool arcade_reports_players(const Arguments *arguments, Error *error);
bool arcade_reports_boards(const Arguments *arguments, Error *error);
