/* What --kiosk forbids on the command line: whatever would run a command or name a path. */
#pragma once

#include "cli/options.h"

bool kiosk_check(const Arguments *arguments, Error *error);
