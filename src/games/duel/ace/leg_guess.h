/* Starting values for the two burns of a route's leg that the search varies (see route.h). */
#pragma once

#include "games/duel/ace/route.h"

/* Follows a cubic curve to the leg's target, arriving at a random velocity that leans `onward`. */
void leg_guess_cubic(Leg *leg, Body from, Vec onward, double thrust, Rng *rng);

/* Any direction, leaning towards that of the `direct` burn, for a part of its length. */
void leg_guess_random(Leg *leg, Burn direct, Rng *rng);
