/* Asteroids: shoot the rocks on a field that wraps, and watch out for the enemy. */
#pragma once

#include "games/game.h"

extern const Game ASTEROIDS_GAME;
/* The built-in pilot, `gunner`, which flies the demo. It keeps no memory between ticks. */
extern const BuiltinPilot ASTEROIDS_GUNNER;
