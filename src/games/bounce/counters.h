/* What missions can ask for in Bounce. */
#pragma once

#include "games/game.h"

extern const Counter BOUNCE_COUNTERS[];
