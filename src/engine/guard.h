/* Crash avoidance. The guard is the flight assist under which no input can crash a ball that could
 * still stop.
 *
 * The guard keeps one invariant: the ball's straight braking path clears every wall and mine.
 * Braking only shortens that path, so some thrust always keeps the invariant. */
#pragma once

#include "engine/body.h"

/* The clearance that the guard keeps. It is far above rounding error, but only a fifth of a ball's
 * radius, so that fuel beside a wall or a mine can still be taken. */
#define GUARD_MARGIN 0.002

/* Returns the least gap between the ball and any wall or mine along the ball's braking path. */
double guard_clearance(const Space *space, Body body);

/* Whether the braking path is still clear after one tick of the wished-for thrust. */
bool guard_accepts(const Space *space, Body body, Vec wish);

/* Returns the wished-for thrust if it is safe, and otherwise the safe thrust nearest to it. */
Vec guard_thrust(const Space *space, Body body, Vec wish);

/* The protect_ functions are the weaker crash avoidance of the `classic` pilot: pushes away from
 * walls and mines, as a team of the 2015/16 contest described them.
 *
 * Their faults are kept, because `classic` must always fly the same. They brake too late for a
 * corner, where each axis gets only 1/sqrt(2) of the thrust, and they never notice a slow creep. */

/* Returns the sum of a unit push away from each wall that is within braking distance. */
Vec protect_walls(const Space *space, Body body);

/* The rules about mines that apply to a ball. */
typedef struct {
    const Vec *mine; /* the nearest one on a collision course; if NULL, no rule applies */
    bool slow;       /* the ball is slow enough to steer round it */
    bool stalling;   /* the ball is so near that it is also pushed towards its target */
} MineRules;

MineRules protect_mine_rules(const Space *space, Body body);

/* Returns the push away from, and round, the nearest mine on a collision course. */
Vec protect_mines(const Space *space, Body body, Vec target);

/* Returns the sum of both kinds of push, or `wish` if that sum is zero. */
Vec protect_classic(const Space *space, Body body, Vec target, Vec wish);
