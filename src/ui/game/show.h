/* A show plays replays in turn, for a projector, and needs no key. Each game has a card, the replay
 * viewer, its result and the standings. */
#pragma once

#include "ui/game/slides.h"
#include "ui/screen.h"

/* Starts as {0}. The games, their replays and the table's rows are on the heap. */
typedef struct {
    ShowGame *games;
    int count;
    ShowTable table; /* a contest's; if it has no rows, the show counts the games shown so far */
} Playlist;

/* Reads and checks a replay, and appends it as a game with no title. Returns NULL on failure. */
ShowGame *playlist_add(Playlist *playlist, const char *path, Error *error);

void playlist_free(Playlist *playlist);

/* Takes over the playlist, which must have a game, even if it fails. */
Screen show_screen(Playlist *playlist, Error *error);
