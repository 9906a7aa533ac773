/* The commands that open a screen. */
#pragma once

#include "cli/commands.h"

bool interactive_menu(const Subcommand *command, const Arguments *arguments, Error *error);

/* The game that the command is named after. */
bool interactive_game(const Subcommand *command, const Arguments *arguments, Error *error);

bool interactive_resume(const Subcommand *command, const Arguments *arguments, Error *error);
bool interactive_replay(const Subcommand *command, const Arguments *arguments, Error *error);
bool interactive_host(const Subcommand *command, const Arguments *arguments, Error *error);
bool interactive_join(const Subcommand *command, const Arguments *arguments, Error *error);
