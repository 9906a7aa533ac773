/* The text of --help, made from the command and option tables. */
#pragma once

#include "cli/commands.h"

/* For the menu's entry, the help on everything. */
void usage_print(const Subcommand *command);
