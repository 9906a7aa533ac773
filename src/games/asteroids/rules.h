/* Starts and steps a game of Asteroids, under any rule set and revision, and runs its waves. */
#pragma once

#include "games/asteroids/state.h"
#include "games/setup.h"

/* Puts the ships on an empty field, using the setup's rule set, revision, seed and seat count. A
 * revision of 0 means the newest, and a seat count of 0 means one ship. */
void asteroids_prepare(Asteroids *field, const Setup *setup);

/* Adds the rocks and the enemies of the current wave. */
void asteroids_begin_wave(Asteroids *field);

/* Calls asteroids_prepare(), and begins the first wave. */
void asteroids_start(Asteroids *field, const Setup *setup);

/* Plays one tick, with a command for each ship. A positive thrust.y is forwards, and a negative one
 * backwards. */
void asteroids_step(Asteroids *field, const Command *commands);

/* The game's `project`. */
void asteroids_project(void *state, const Command *commands);
