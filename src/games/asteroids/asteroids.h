/* Asteroids: shoot the rocks on a field that wraps, and watch out for the enemy. */
#pragma once

#include "games/asteroids/pilot.h"
#include "games/game.h"

extern const Game ASTEROIDS_GAME;
