/* The `new` command, which writes a game's starter pilot into a folder, as an entrant. */
#pragma once

#include "cli/options.h"

bool new_entrant_command(const Arguments *arguments, Error *error);
