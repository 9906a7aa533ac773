/* Plays beside the menu. It only lobs at the fuel, so that it gives no solution away. */
#pragma once

#include "games/pilot.h"

extern const BuiltinPilot BOUNCE_LOBBER;
