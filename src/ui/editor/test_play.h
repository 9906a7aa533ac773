/* The mode of the game screen in which a maker plays the map that they are editing. It stores no
 * save, replay or score. Finishing a level gives the map its solution and its par. */
#pragma once

#include "games/edited_map.h"
#include "ui/screen.h"

/* The map and the name must outlive the screen. Each restart plays the map as it then is. */
Screen test_play_screen(App *app, const Game *game, EditedMap *map, const char *name, Error *error);
