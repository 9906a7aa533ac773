/* What an arcade does for a visitor who gives ssh a command and has no terminal: it lists their own
 * replays, or prints one. The command is matched against a few fixed words and numbers. It is never
 * run, and no part of it becomes a path. */
#pragma once

#include "cli/options.h"

bool arcade_fetch_is_asked(void);
bool arcade_fetch(const Arguments *arguments, Error *error);
