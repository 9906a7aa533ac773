/* What missions can ask for in Bounce. */
#pragma once

#include "games/counter.h"

extern const Counter BOUNCE_COUNTERS[];
