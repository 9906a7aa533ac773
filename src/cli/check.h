/* The `check` command, which reports on files, codes and pilots in the order given. */
#pragma once

#include "cli/options.h"

bool check_command(const Arguments *arguments, Error *error);
