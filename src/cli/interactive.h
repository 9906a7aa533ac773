/* The commands that open a screen. */
#pragma once

#include "cli/options.h"

/* Sets the app up, opens the command's first screen, and runs until the player quits. */
bool interactive_command(const Arguments *arguments, Error *error);
