/* The `tournament` command, and the `standings` command, which merges tournaments' results files
 * into one table. */
#pragma once

#include "cli/options.h"

enum { TOURNAMENT_MAX_RESULTS_FILES = 1024 };

bool tournament_command(const Arguments *arguments, Error *error);
bool tournament_standings_command(const Arguments *arguments, Error *error);
