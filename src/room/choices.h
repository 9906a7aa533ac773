/* What the players in a lobby can choose, and where each step through a choice leads. */
#pragma once

#include "games/game.h"
#include "room/lobby.h"

bool choices_offer(const Lobby *lobby, const Game *game, LobbyChoice choice);

/* A room's usual setup for the game, but for its seed and its pilots. */
Setup choices_setup(const Game *game);

/* For any choice but the opponent. It has a seat for everybody who is connected. `step` is 1 or -1.
 */
Setup choices_next_setup(const Lobby *lobby, const Game *game, LobbyChoice choice, int step);

int choices_next_opponent(const Lobby *lobby, const Game *game, int step);
