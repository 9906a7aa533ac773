/* Waves: what each brings, when it is over, and the saucers that come for a player who stalls. */
#pragma once

#include "games/asteroids/state.h"

/* Adds the rocks and the enemies of the present wave. */
void waves_begin(Asteroids *field);

/* Whether nothing is left that has to be shot before the next wave. Saucers may be. */
bool waves_cleared(const Asteroids *field);

/* Sends for a saucer, goes on to the next wave, or ends the game, when it is time. */
void waves_advance(Asteroids *field);
