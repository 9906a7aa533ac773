/* The counters of Asteroids, which the goals of a mission can test. */
#pragma once

#include "games/game.h"

extern const Counter ASTEROIDS_COUNTERS[];

void asteroids_relate_counters(const void *state, Counting *counting);
