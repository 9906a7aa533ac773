/* Sprint, a game that exists only in the tests: five runners, or up to eight, tap their way to the
 * goal. It has grown as a real game may, by a field in format 2 and a second rules revision. */
#pragma once

#include "games/game.h"

enum { SPRINT_GOAL = 10, SPRINT_STEP = BUTTON_FIRST_FREE };

typedef struct {
    int place;
    int stride; /* revision 1 has no strides: every step is of one place */
} Runner;

typedef struct {
    Runner runners[MAX_SEATS];
    int count;
} Sprint;

extern const Game SPRINT_GAME;
