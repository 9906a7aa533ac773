/* The `check` command, which flies each pilot once from either side and says what went wrong. */
#pragma once

#include "cli/options.h"

bool check_command(const Arguments *arguments, Error *error);
