/* The `standings` command: one table from the results files of a tournament's parts. */
#pragma once

#include "cli/options.h"

enum { STANDINGS_MAX_FILES = 1024 };

bool standings_run(const Arguments *arguments, Error *error);
