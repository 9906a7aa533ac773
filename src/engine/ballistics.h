/* A ball under gravity in the closed unit square. Impacts are solved for, not stepped over, so the
 * path does not depend on how time is cut into ticks. engine/flight.h adds platforms and bumpers.
 */
#pragma once

#include "engine/body.h"

#define BALLISTIC_RADIUS 0.02 /* the ball's radius */

/* The least and greatest coordinates of the ball's centre. */
#define BALLISTIC_LOW BALLISTIC_RADIUS
#define BALLISTIC_HIGH (1 - BALLISTIC_RADIUS)

/* A rebound below this speed is dropped. On the floor the ball then rolls, and does not make
 * endless hops that are too small to see. */
#define BALLISTIC_ROLL_SPEED 0.005

typedef struct {
    double gravity;     /* downwards, in units a second squared; not negative */
    double restitution; /* the share of its speed into a surface that the ball keeps, from 0 to 1 */
    double friction;    /* Coulomb's coefficient, at impacts and while rolling */
} Physics;

/* A stretch of the path with no impact inside it. */
typedef struct {
    Body start;
    Vec acceleration;
    double seconds;
} Arc;

/* Returns the ball's position and velocity after `seconds` on the arc. */
Body ballistic_along(const Arc *arc, double seconds);

/* Returns an upper bound on the distance from the arc's start to any point of the arc. */
double ballistic_range(const Arc *arc);

/* Returns the seconds until a point at `height` above a line next comes down through the line, or
 * INFINITY. `rise` and `acceleration` are positive away from the line. */
double ballistic_time_to_line(double height, double rise, double acceleration);

/* Changes the speeds across and along a surface for an impact. The ball leaves at the speed
 * `wanted`, counted away from the surface, unless that is below BALLISTIC_ROLL_SPEED. */
void ballistic_rebound(double *across, double *along, double wanted, double friction);

/* Moves the ball through its next impact, or for `seconds` if that is sooner. Returns the arc
 * flown. */
Arc ballistic_leg(Body *ball, const Physics *physics, double seconds);

bool ballistic_at_rest(Body ball, const Physics *physics);

/* Returns the point nearest to `centre` at which the ball fits inside the square. */
Vec ballistic_confine(Vec centre);
