/* Catching the other ball: a planned approach, and then a pursuit for the last stretch. */
#pragma once

#include "games/duel/ace/route.h"
#include "games/duel/rules.h"

/* Plans a route of one leg to where the quarry is expected to be. Returns false, and leaves the
 * route unchanged, if no safe route meets the quarry. */
bool hunt_plan(const Duel *duel, int side, Rng *rng, Route *route);

/* The pursuit is for a quarry with the same engine. The hunter copies the quarry's thrust, so that
 * no dodge gains anything, and closes in whenever the quarry eases off or meets a wall. */

/* Sets the thrust that finishes a catch. Returns false unless the balls, coasting, would very soon
 * pass within `miss`, and the guard allows the thrust. */
bool pursuit_strike(const Duel *duel, int side, double miss, Vec *thrust);

/* Sets the thrust that holds the quarry's bearing and closes in. Returns false unless the quarry is
 * near and no mine is between the balls. */
bool pursuit_follow(const Duel *duel, int side, Vec *thrust);
