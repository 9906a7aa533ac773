/* What --kiosk forbids on the command line: whatever would run a command or name a path. */
#pragma once

#include "cli/commands.h"

bool kiosk_check(const Subcommand *command, const Arguments *arguments, Error *error);
