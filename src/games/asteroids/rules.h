/* Starting and stepping Asteroids, under arcade or classic rules. */
#pragma once

#include "games/asteroids/state.h"

void asteroids_start(Asteroids *field, Rules rules, uint64_t seed);

/* The command's thrust.y is forwards if positive and backwards if negative. */
void asteroids_step(Asteroids *field, Command command);
