/* The list of a game's levels, the built-in ones and then the library's, with par and the player's
 * best on each. */
#pragma once

#include "games/game.h"
#include "ui/screen.h"

/* The game's maps must have a par. `selected` is the index of the level to select at first. */
Screen level_picker_screen(const Game *game, int selected, Error *error);

/* Returns the index of the first level with no score, or 0 if all have one. */
int level_picker_next(App *app, const Game *game);
