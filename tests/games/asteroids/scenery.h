/* Fields for the tests of Asteroids' newest rules, typed as a mission would have them. */
#pragma once

#include "games/asteroids/state.h"

/* Fails the test if the text is refused. */
void scenery_open(Asteroids *field, Rules rules, const char *text);

/* Gives the first ship that command in each tick. */
void scenery_run(Asteroids *field, Command command, int ticks);
