/* The `tournament` command. */
#pragma once

#include "cli/commands.h"

bool tournament_run(const Subcommand *command, const Arguments *arguments, Error *error);
