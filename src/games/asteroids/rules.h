/* Starting and stepping Asteroids, under any rule set and revision. */
#pragma once

#include "games/asteroids/state.h"
#include "games/setup.h"

/* The ships on an empty field. It reads the setup's rule set, revision, seed and seat count, of
 * which zero stands for the newest revision and for one ship. */
void asteroids_prepare(Asteroids *field, const Setup *setup);

/* The same, with the first wave. */
void asteroids_start(Asteroids *field, const Setup *setup);

/* Takes a command for each ship. Its thrust.y is forwards if positive and backwards if negative. */
void asteroids_step(Asteroids *field, const Command *commands);
