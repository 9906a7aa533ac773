/* The `tournament` command: plays the games that its results file lacks, and ranks the pilots. */
#pragma once

#include "cli/options.h"

bool tournament_command(const Arguments *arguments, Error *error);
