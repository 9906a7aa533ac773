/* The counters of Melee, which the goals of a mission can test. They are about the first seat. */
#pragma once

#include "games/game.h"

extern const Counter MELEE_COUNTERS[];

void melee_relate_counters(const void *state, Counting *counting);
