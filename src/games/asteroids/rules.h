/* Starts and steps a game of Asteroids, under any rule set and revision. */
#pragma once

#include "games/asteroids/state.h"
#include "games/setup.h"

/* Puts the ships on an empty field, using the setup's rule set, revision, seed and seat count. A
 * revision of 0 means the rule set's newest, and a seat count of 0 means one ship. */
void asteroids_prepare(Asteroids *field, const Setup *setup);

/* Calls asteroids_prepare(), and begins the first wave or the voyage. */
void asteroids_start(Asteroids *field, const Setup *setup);

/* Adds a ship to a game that is under way, unless there are MAX_SHIPS already. */
void asteroids_add_ship(Asteroids *field);

/* Plays one tick, with a command for each ship. A positive thrust.y is forwards, and a negative one
 * backwards. */
void asteroids_step(Asteroids *field, const Command *commands);

/* The game's `project`. */
void asteroids_project(void *state, const Command *commands);
