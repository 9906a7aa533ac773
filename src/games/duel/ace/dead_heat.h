/* For an opponent that is level with us on the way to a fuel, as one is that copies our thrust. Any
 * route but the quickest would lose to its lunge, and then be caught by it. */
#pragma once

#include "games/duel/ace/route.h"
#include "games/duel/rules.h"

/* In a dead heat, replaces the route with one burn at the fuel; or, if that would be too fast to
 * survive, with a tick of braking. Call it every tick. */
bool dead_heat_plan(const Duel *duel, int side, Route *route);
