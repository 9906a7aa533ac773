/* The counters of Bounce, which the goals of a mission can test. */
#pragma once

#include "games/game.h"

extern const Counter BOUNCE_COUNTERS[];

void bounce_relate_counters(const void *state, Counting *counting);
