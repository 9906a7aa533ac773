/* Pick-ups, which a ship takes by touching them. */
#pragma once

#include "games/asteroids/state.h"

#define PICKUP_RADIUS 0.035 /* generous, since a ship is steered in taps */

/* Leaves one of a random kind where that body was, if there is room. */
void pickups_drop(Asteroids *field, Body from);

/* Moves them, gives them to the ships that touch them, and removes those whose time is up. */
void pickups_advance(Asteroids *field);
