/* The `match` command. */
#pragma once

#include "cli/commands.h"

bool match_run(const Subcommand *command, const Arguments *arguments, Error *error);
