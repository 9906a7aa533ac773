/* The counters of the duel, which the goals of a mission can test. They are from red's side. */
#pragma once

#include "games/game.h"

extern const Counter DUEL_COUNTERS[];

void duel_relate_counters(const void *state, Counting *counting);
