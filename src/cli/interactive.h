/* The commands that open a screen. */
#pragma once

#include "cli/options.h"

bool interactive_menu(const Arguments *arguments, Error *error);

/* The game that the command is named after. */
bool interactive_game(const Arguments *arguments, Error *error);

bool interactive_campaign(const Arguments *arguments, Error *error);
bool interactive_daily(const Arguments *arguments, Error *error);
bool interactive_resume(const Arguments *arguments, Error *error);
bool interactive_replay(const Arguments *arguments, Error *error);
bool interactive_host(const Arguments *arguments, Error *error);
bool interactive_join(const Arguments *arguments, Error *error);
bool interactive_arcade(const Arguments *arguments, Error *error);
