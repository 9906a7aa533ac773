/* What the missions of Asteroids can ask for. */
#pragma once

#include "games/game.h"

extern const Counter ASTEROIDS_COUNTERS[];
