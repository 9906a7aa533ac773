/* The screens for what has been kept: saved games, replays and scores. */
#pragma once

#include "store/shelf.h"
#include "ui/app.h"

void archive_open(App *app);
void archive_show_scores(App *app);

/* Opens a save from the shelf, paused; leaving it again replaces that save. */
void archive_continue(App *app, const Listing *saves, int index);

/* Such as "duel, 25 Dec 14:02:31". */
void archive_describe(const ShelfItem *item, char *out, size_t size);
