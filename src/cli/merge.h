/* The `standings` command, which merges tournaments' results files into one table. */
#pragma once

#include "cli/options.h"

enum { MERGE_MAX_FILES = 1024 };

bool merge_command(const Arguments *arguments, Error *error);
