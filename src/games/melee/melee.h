/* Melee: the duel's idea, for a crowd. */
#pragma once

#include "games/game.h"

extern const Game MELEE_GAME;
