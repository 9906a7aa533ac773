/* Reading a pilot's name from the command line: `you`, `ace`, `exec:./mine`, `guard:classic`. */
#pragma once

#include "games/game.h"

/* `text` must outlive the pilot. */
bool pilot_parse(Pilot *pilot, const Game *game, const char *text, Error *error);
