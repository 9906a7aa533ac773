/* The commands that open a screen. */
#pragma once

#include "cli/options.h"

/* Sets the app up, opens the command's first screen, and runs until the player quits. */
bool interactive_command(const Arguments *arguments, Error *error);

#define interactive_menu interactive_command
#define interactive_game interactive_command
#define interactive_campaign interactive_command
#define interactive_daily interactive_command
#define interactive_resume interactive_command
#define interactive_replay interactive_command
#define interactive_host interactive_command
#define interactive_join interactive_command
#define interactive_arcade interactive_command
