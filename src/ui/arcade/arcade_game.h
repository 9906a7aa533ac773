/* The listeners that an arcade adds to a game at this terminal: the broadcast to spectators, the
 * race against an entry's ghost, and the entry on a board. */
#pragma once

#include "ui/arcade/arcade.h"

/* Adds the listeners. A `resumed` game enters no board, since its replay is not whole. */
void arcade_game_listen(App *app, LiveGame *live, bool resumed);

/* Makes a ghost of the entry's replay, for the next game to race. `start` is opened as a new game
 * from the ghost's first state, with the player in the ghost's seat. */
bool arcade_game_prepare_race(App *app, const Board *board, const Entry *entry, Source replay,
                              Session *start, Error *error);
