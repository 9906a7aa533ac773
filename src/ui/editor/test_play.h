/* The mode of the game screen in which a maker plays the map that they are editing. It stores no
 * save, replay or score. Finishing a level gives the map its solution and its par. */
#pragma once

#include "games/edited_map.h"
#include "ui/screen.h"

typedef struct {
    const Game *game;
    EditedMap *map;
    const char *name;
    /* In a game of levels, the player's controls as the last play left them, so that the aim stays.
     * It starts empty, and is the editor's to free. */
    Buffer controls;
} TestSubject;

/* The subject must outlive the screen. Each restart plays the map as it then is. */
Screen test_play_screen(App *app, TestSubject *subject, Error *error);
