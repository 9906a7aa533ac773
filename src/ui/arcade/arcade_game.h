/* What an arcade adds to a game at this terminal: spectators, a ghost, and a place on a board.
 * Outside an arcade, each of these does nothing. */
#pragma once

#include "arcade/results.h"
#include "play/live_game.h"
#include "ui/app.h"

/* Call when a game begins, or begins again. `board` is NULL if it counts for none. */
void arcade_game_start(App *app, const LiveGame *live, const Board *board);

/* Call after every step. */
void arcade_game_step(App *app, const Session *session);

/* Sends the game, as it now stands, to its board. */
void arcade_game_submit(App *app, const Session *session, StarSet stars);

/* Adds to app->scene. */
void arcade_game_draw(App *app);

/* Call once the game's own files are written, and before it is closed. */
void arcade_game_end(App *app);
