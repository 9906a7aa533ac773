/* The screen that lists the saves and replays which were stored automatically. */
#pragma once

#include "store/save_folder.h"
#include "ui/screen.h"

/* Returns the index of the newest save of the game's voyage, or -1. */
int saved_games_find_voyage(const Listing *saves, const Game *game);

Screen saved_games_screen(Error *error);

/* Resumes a save of the listing, paused. Leaving the game replaces that save. */
Transition saved_games_continue(App *app, const Listing *saves, int index);

/* Writes the file's game and time, such as "duel, 25 Dec 14:02:31". */
void saved_games_describe(const SavedFile *item, char *out, size_t size);
