/* The screens for what has been kept: saved games, replays and scores. */
#pragma once

#include "store/save_folder.h"
#include "ui/app.h"

void saved_games_open(App *app);
void saved_games_show_scores(App *app);

/* Opens a save from the shelf, paused; leaving it again replaces that save. */
void saved_games_continue(App *app, const Listing *saves, int index);

/* Such as "duel, 25 Dec 14:02:31". */
void saved_games_describe(const SavedFile *item, char *out, size_t size);
