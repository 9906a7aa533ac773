/* The field that a mission opens with, as typed after its `map` line. */
#pragma once

#include "games/asteroids/state.h"
#include "games/setup.h"

/* Starts a game on the setup's map. One that places nothing gets the usual rocks of its wave. A
 * failure leaves `field` alone. */
bool opening_read(Asteroids *field, const Setup *setup, Error *error);
