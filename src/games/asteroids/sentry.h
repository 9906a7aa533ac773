/* The tutorial's enemy: it drifts, follows and fires at a ship that it senses, and flees once hit.
 * Of several ships, it senses the nearest. */
#pragma once

#include "games/asteroids/state.h"

/* At a random place out of its range of the ships. */
Enemy sentry_new(Asteroids *field);

void sentry_steer(Asteroids *field, Enemy *sentry);

/* Counts the hit, and puts it to flight from the seat's ship. */
void sentry_scare(const Asteroids *field, Enemy *sentry, int seat);
