/* The duel's ladder, and its simple pilots, which keep no memory. rivals.h has the others. */
#pragma once

#include "games/pilot.h"

extern const BuiltinPilot DUEL_IDLE;
extern const BuiltinPilot DUEL_ROOKIE;
extern const BuiltinPilot DUEL_CLASSIC;

/* The ladder from its lowest rung, then idle; ends with NULL. */
extern const BuiltinPilot *const DUEL_PILOTS[];
