/* What the goals of a mission can ask of a duel. */
#pragma once

#include "games/game.h"

extern const Counter DUEL_COUNTERS[];
