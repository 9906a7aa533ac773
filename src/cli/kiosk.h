/* What --kiosk forbids on the command line: whatever would run a command or name a path. */
#pragma once

#include "cli/options.h"

/* By that option, or as a visit to an arcade. */
bool kiosk_confines(const Arguments *arguments);

bool kiosk_check(const Arguments *arguments, Error *error);
