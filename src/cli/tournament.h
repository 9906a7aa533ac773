/* The `tournament` command. */
#pragma once

#include "cli/options.h"

bool tournament_run(const Arguments *arguments, Error *error);
