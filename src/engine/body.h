/* A point mass under thrust, and the length of a tick.
 *
 * Throughout, lengths are in world units, of which the square's side is 1, and times in seconds
 * unless a name says ticks. A `strength` is an acceleration. */
#pragma once

#include "engine/vec.h"

enum { TICKS_PER_SECOND = 100 };
#define TICK_SECONDS 0.01

/* A thrust no longer than this has no direction, and coasts. */
#define BODY_COAST_LENGTH 1e-9

typedef struct {
    Vec pos, vel;
} Body;

/* The acceleration of an engine that is either off or at full strength. */
Vec body_thrust(Vec direction, double strength);

/* One tick of semi-implicit Euler: the new velocity moves the body. */
static inline Body body_advance(Body body, Vec acceleration)
{
    const Vec vel = vec_step(body.vel, acceleration, TICK_SECONDS);
    return (Body){vec_step(body.pos, vel, TICK_SECONDS), vel};
}

/* The thrust that brings the body to rest soonest; zero once it is there. */
Vec body_brake(Body body, double strength);

/* Where braking in a straight line from the next tick on ends. */
Vec body_stopping_point(Body body, double strength);
