/* The built-in pilot of Asteroids, `gunner`, who flies the demo. It keeps no memory. */
#pragma once

#include "games/pilot.h"

extern const BuiltinPilot ASTEROIDS_GUNNER;
