/* The ball's way through terrain, one arc at a time: flying, rebounding, rolling and coming to
 * rest. Only a bumper adds energy. */
#pragma once

#include "engine/terrain.h"

#define FLIGHT_ICE_FRICTION 0.02 /* at most; and nothing rebounds from ice */
#define FLIGHT_BUMPER_SPEED 2.0  /* the least at which the ball leaves a bumper's rim */

/* All the speed that a rebound from a spring costs. A share in its place would either spoil the
 * first bounce or take half a minute to die down. */
#define FLIGHT_SPRING_LOSS 0.2

/* Fill in the first four, for a tick or so. */
typedef struct {
    const Terrain *terrain;
    const Physics *physics;
    Body ball;
    double seconds; /* that are left */
    bool at_rest;   /* it will not move again by itself */
    int legs;
} Flight;

typedef struct {
    Arc arc;
    double impact;   /* the change of velocity at its end, or 0 */
    Surface surface; /* of that impact */
} Leg;

/* Moves the ball through its next impact, or to the end of the time. False if it had come to that
 * end already, or to rest. */
bool flight_next(Flight *flight, Leg *leg);

/* Through all of its legs. */
void flight_finish(Flight *flight);
