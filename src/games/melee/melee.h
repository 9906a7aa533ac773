/* Melee: up to eight balls take fuel, and score by catching the balls that carry less. */
#pragma once

#include "games/game.h"

extern const Game MELEE_GAME;
