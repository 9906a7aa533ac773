/* The listeners that an arcade adds to a game at this terminal: the race against an entry's ghost,
 * the entry on a board, and the broadcast. */
#pragma once

#include "arcade/boards.h"
#include "play/live_game.h"
#include "ui/app.h"

/* A `resumed` game enters its board only if it has its ticket (store/ticket.h). Without
 * one, the rounds after it count only if they take nothing over from the save. */
void arcade_add_listeners(App *app, LiveGame *live, bool resumed);

/* Makes a ghost of the entry's replay, for the next game to race. `start` is opened as a new game
 * from the ghost's first state, with the player in the ghost's seat. */
bool arcade_prepare_race(App *app, const Board *board, const Entry *entry, Source replay,
                         Session *start, Error *error);
