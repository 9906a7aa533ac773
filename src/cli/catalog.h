/* The `catalog` command, which prints all that a voyage can hold. */
#pragma once

#include "cli/options.h"

bool catalog_command(const Arguments *arguments, Error *error);
