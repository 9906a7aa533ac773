/* What the tests of Asteroids share: fields typed as a mission would have them, and playing them.
 */
#pragma once

#include "games/asteroids/state.h"

/* Fails the test if the text is refused. */
void scenery_open(Asteroids *field, Rules rules, const char *text);

/* Gives the first ship that command in each tick. */
void scenery_run(Asteroids *field, Command command, int ticks);

/* Asserts that the state reads back unchanged from a save, which a value out of its range would
 * not. */
void scenery_assert_saves(const Asteroids *field);
