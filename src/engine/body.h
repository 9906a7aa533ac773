/* A point mass under thrust, the space that it flies in, and the length of a tick.
 *
 * Throughout the engine, lengths are in world units, in which the arena is a square of side 1.
 * Times are in seconds unless a name says ticks. A `strength` is an acceleration. */
#pragma once

#include "engine/vec.h"

enum { TICKS_PER_SECOND = 100 };
#define TICK_SECONDS 0.01

/* A thrust vector no longer than this has no direction, so the engine stays off. */
#define BODY_COAST_LENGTH 1e-9

typedef struct {
    Vec pos, vel;
} Body;

/* Returns the acceleration for a thrust in `direction`. An engine is either off or at full
 * strength. */
Vec body_thrust(Vec direction, double strength);

/* One tick of semi-implicit Euler: the new velocity moves the body. */
static inline Body body_advance(Body body, Vec acceleration)
{
    const Vec vel = vec_step(body.vel, acceleration, TICK_SECONDS);
    return (Body){vec_step(body.pos, vel, TICK_SECONDS), vel};
}

/* Returns the direction of thrust that stops the body soonest, or zero if the body is at rest. */
Vec body_brake(Body body, double strength);

/* Returns the point where the body would stop if it braked in a straight line from the next
 * tick. */
Vec body_stopping_point(Body body, double strength);

/* The surroundings in which the guard, steering and planners fly a ball: still mines inside the
 * walls of the unit square, and the ball's own size and thrust. */
typedef struct {
    const Vec *mines;
    int mine_count;
    double mine_radius;
    double ball_radius;
    double thrust; /* the ball's acceleration */
} Space;

/* The distance between centres at which the ball touches a mine. */
static inline double space_mine_reach(const Space *space)
{
    return space->mine_radius + space->ball_radius;
}
