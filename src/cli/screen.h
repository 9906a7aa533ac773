/* The commands that open a screen. */
#pragma once

#include "cli/commands.h"

bool screen_menu(const Subcommand *command, const Arguments *arguments, Error *error);

/* The game that the command is named after. */
bool screen_game(const Subcommand *command, const Arguments *arguments, Error *error);

bool screen_resume(const Subcommand *command, const Arguments *arguments, Error *error);
bool screen_replay(const Subcommand *command, const Arguments *arguments, Error *error);
bool screen_host(const Subcommand *command, const Arguments *arguments, Error *error);
bool screen_join(const Subcommand *command, const Arguments *arguments, Error *error);
