/* A ball under gravity in the closed unit square. Impacts are solved for, not stepped over, so the
 * path does not depend on how time is cut into ticks. engine/flight.h adds platforms and bumpers.
 */
#pragma once

#include "engine/body.h"

#define BALLISTIC_RADIUS 0.02 /* of the ball */

/* The bounds of the ball's centre. */
#define BALLISTIC_LOW BALLISTIC_RADIUS
#define BALLISTIC_HIGH (1 - BALLISTIC_RADIUS)

/* A slower rebound is no rebound. On the floor, this is where rolling takes over from what would
 * be endless hops, each far smaller than a dot. */
#define BALLISTIC_ROLL_SPEED 0.005

typedef struct {
    double gravity;     /* downwards, in units a second squared; not negative */
    double restitution; /* 0 to 1 */
    double friction;    /* Coulomb's coefficient, at impacts and while rolling */
} Physics;

/* A stretch of the path with no impact inside it. */
typedef struct {
    Body start;
    Vec acceleration;
    double seconds;
} Arc;

Body ballistic_along(const Arc *arc, double seconds);

/* No point of the arc is farther than this from its start. */
double ballistic_range(const Arc *arc);

/* When a point at that height above a line next comes down through it, or INFINITY. */
double ballistic_time_to_line(double height, double rise, double acceleration);

/* Changes the speeds across and along a surface for an impact. The ball leaves at the speed
 * `wanted`, counted away from the surface, unless that is below BALLISTIC_ROLL_SPEED. */
void ballistic_rebound(double *across, double *along, double wanted, double friction);

/* Moves the ball through its next impact, or for `seconds` if that is sooner. */
Arc ballistic_leg(Body *ball, const Physics *physics, double seconds);

bool ballistic_at_rest(Body ball, const Physics *physics);

/* The nearest place where the ball fits. */
Vec ballistic_confine(Vec centre);
