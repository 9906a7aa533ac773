/* The crash avoidance of the `classic` pilot: pushes away from walls and mines, as a team of the
 * 2015/16 contest described them.
 *
 * It is kept with its faults, because `classic` must always fly the same: it brakes too late for a
 * corner, where each axis gets only 1/sqrt(2) of the thrust, and it never notices a slow creep. See
 * guard.h for the protection that holds. */
#pragma once

#include "engine/body.h"
#include "engine/space.h"

/* A unit push away from each wall that is within braking distance. */
Vec protect_walls(const Space *space, Body body);

/* The push away from, and round, the nearest mine on a collision course. */
Vec protect_mines(const Space *space, Body body, Vec target);

/* The sum of the pushes, or the wish if that is zero. */
Vec protect_classic(const Space *space, Body body, Vec target, Vec wish);
