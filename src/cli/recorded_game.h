/* Plays one game of a contest, and keeps its replay wherever that is wanted. */
#pragma once

#include "contest/results.h"

typedef struct {
    const char *folder; /* of --record-dir, or NULL */
    const char *name;   /* of the replay in that folder, without the extension */
    bool listed;        /* a table names the replays there, so none may be replaced or moved */
    const char *spare;  /* the path of another copy, without which the game still counts; or NULL */
} ReplayPlaces;

/* Fills in the result in `played` and, if there is a folder, the path of the replay. */
bool recorded_game_play(Session *session, const ReplayPlaces *places, PlayedGame *played,
                        Error *error);
