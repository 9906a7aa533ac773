/* A round that begins as a mission's map says. spaceballs(5) describes the lines. */
#pragma once

#include "games/melee/state.h"
#include "games/setup.h"

/* A failure leaves the state alone. */
bool melee_read_opening(Melee *melee, const Setup *setup, Error *error);
