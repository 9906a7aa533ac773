/* Pilots as the command line names them: you, a built-in name, exec:, octave: and guard:, each with
 * NAME= before it or not. */
#pragma once

#include "games/game.h"

/* The text must outlive the pilot. */
bool pilot_parse(Pilot *pilot, const Game *game, const char *text, Error *error);

/* Whether the text starts with exec:, octave: or guard:. */
bool pilot_has_prefix(const char *text);

bool pilot_give_name(Pilot *pilot, const char *name, Error *error);

/* Fails for one that needs a screen. */
bool pilot_check_headless(const Pilot *pilot, Error *error);
