/* Planning a catch: a route of one leg, to where the quarry is expected to be. */
#pragma once

#include "games/duel/ace/route.h"
#include "games/duel/rules.h"

/* Replaces the route if it finds a safe one that meets the quarry. */
bool hunt_plan(const Duel *duel, int side, Rng *rng, Route *route);
