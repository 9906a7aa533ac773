/* Several ships together. One that is destroyed leaves a wreck. A friend who flies to it in time
 * brings it back for nothing; otherwise it takes one of the crew's lives to replace it. With the
 * last of those begins the last stand, in which only a rescue brings a ship back. */
#pragma once

#include "games/asteroids/state.h"

#define RESCUE_REACH 0.09 /* between centres: generous, since a ship is steered in taps */

/* Adds a shielded ship after the last, unless there are MAX_SHIPS already. */
void crew_add_ship(Asteroids *field);

/* Brings back the wrecks that are rescued or have waited long enough, and ends the game when all
 * ships are wrecks and none can be replaced. */
void crew_advance(Asteroids *field);

/* Whether a wreck that nobody rescues will be replaced. */
bool crew_has_spare(const Asteroids *field);

/* The ship on the field that is within reach of the seat's wreck, or NO_SEAT. */
int crew_rescuer(const Asteroids *field, int seat);
