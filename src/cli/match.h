/* The `match` command: games between two pilots, each on its own side. */
#pragma once

#include "cli/options.h"

bool match_command(const Arguments *arguments, Error *error);
