/* The `match` command. */
#pragma once

#include "cli/options.h"

bool match_run(const Arguments *arguments, Error *error);
