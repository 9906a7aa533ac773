/* The duel's simple built-in pilots. They keep no memory. */
#pragma once

#include "games/pilot.h"

extern const BuiltinPilot DUEL_IDLE;
extern const BuiltinPilot DUEL_ROOKIE;
extern const BuiltinPilot DUEL_CLASSIC;

/* The ladder from its lowest rung, then idle; ends with NULL. */
extern const BuiltinPilot *const DUEL_PILOTS[];
