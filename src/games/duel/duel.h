/* The duel: collect more fuel than the other ball, then catch it. */
#pragma once

#include "games/game.h"

extern const Game DUEL_GAME;
