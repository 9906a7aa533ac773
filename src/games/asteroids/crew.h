/* Several ships together. One that is destroyed leaves a wreck, which a friend brings back by
 * flying to it. A game with one ship has none of this. */
#pragma once

#include "games/asteroids/state.h"

#define RESCUE_REACH 0.09 /* between centres: generous, since a ship is steered in taps */

/* Adds a shielded ship after the last, unless there are MOST_SHIPS already. */
void crew_add_ship(Asteroids *field);

/* Brings back the wrecks that are rescued or have waited long enough, and ends the game when none
 * can come back. */
void crew_advance(Asteroids *field);

/* Whether a wreck that nobody rescues will be replaced. */
bool crew_has_spare(const Asteroids *field);
