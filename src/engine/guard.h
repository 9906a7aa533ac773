/* The flight assist under which no input crashes a ball that could still stop.
 *
 * It keeps one invariant: the straight braking path clears every wall and mine. Braking only
 * shortens that path, so there is always a thrust that keeps it. */
#pragma once

#include "engine/body.h"
#include "engine/space.h"

/* The clearance that it keeps: far above rounding, and a fifth of a ball's radius, so that fuel
 * beside a wall or a mine can still be taken. */
#define GUARD_MARGIN 0.002

/* The least gap between the ball and any wall or mine along its braking path. */
double guard_clearance(const Space *space, Body body);

bool guard_accepts(const Space *space, Body body, Vec wish);

/* The wish itself if it is safe, else the safe thrust nearest to it. */
Vec guard_thrust(const Space *space, Body body, Vec wish);
