/* The pilot of the Asteroids demo. It keeps no memory. */
#pragma once

#include "games/pilot.h"

extern const BuiltinPilot ASTEROIDS_GUNNER;
