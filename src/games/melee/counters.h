/* What the goals of missions can count in Melee. */
#pragma once

#include "games/game.h"

extern const Counter MELEE_COUNTERS[];
