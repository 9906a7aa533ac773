/* The `match` command: games in which each pilot keeps its seat, or flies the same seeds alone. */
#pragma once

#include "cli/options.h"

bool match_command(const Arguments *arguments, Error *error);
