/* The built-in pilot, `gunner`, which flies the demo. It keeps no memory between ticks. */
#pragma once

#include "games/pilot.h"

extern const BuiltinPilot ASTEROIDS_GUNNER;
