/* The waves of the arcade, classic and timed rules. Replays depend on all of this, so it is held
 * still. */
#pragma once

#include "games/asteroids/state.h"

/* Adds the rocks and the enemies of the current wave. */
void waves_begin(Asteroids *field);

/* When the time has come, sends a saucer after a player who stalls, begins the next wave, or ends
 * the game. */
void waves_advance(Asteroids *field);
