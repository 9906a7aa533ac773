/* What the players in a lobby can choose, and where each step through a choice leads. */
#pragma once

#include "play/session.h"
#include "room/lobby.h"

bool choices_offer(const Lobby *lobby, const Game *game, LobbyChoice choice);

/* Whether play waits for somebody who may never come back, so that the lobby can be asked for. */
bool choices_may_give_up(const Lobby *lobby, const Session *session);

/* A room's usual setup for the game, but for its seed and its pilots. */
Setup choices_setup(const Game *game);

/* For any choice but the opponent. It has a seat for everybody who is connected. `step` is 1 or -1.
 */
Setup choices_next_setup(const Lobby *lobby, const Game *game, LobbyChoice choice, int step);

int choices_next_opponent(const Lobby *lobby, const Game *game, int step);
