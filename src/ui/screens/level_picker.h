/* The list of a game's levels, with par and the player's best on each. */
#pragma once

#include "games/game.h"
#include "ui/screen.h"

/* These are for a game whose maps have a par. */
Screen level_picker_screen(const Game *game, int selected, Error *error);

/* The index of the first level with no score; 0 if all have one. */
int level_picker_next(App *app, const Game *game);
