/* Moves a ball through terrain, one arc at a time: flying, rebounding, rolling and coming to rest.
 * Only a bumper adds energy. */
#pragma once

#include "engine/terrain.h"

/* The greatest friction on ice, where the ball also never rebounds. */
#define FLIGHT_ICE_FRICTION 0.02
#define FLIGHT_BUMPER_SPEED 2.0 /* the least speed at which the ball leaves a bumper */

/* The speed that the ball loses in a rebound from a spring. A proportional loss would either spoil
 * the first bounce or take half a minute to die down. */
#define FLIGHT_SPRING_LOSS 0.2

/* A flight of about one tick. The caller sets the first four members and leaves the rest zero. */
typedef struct {
    const Terrain *terrain;
    const Physics *physics;
    Body ball;
    double seconds; /* the time left to fly */
    bool at_rest;   /* the ball will not move again by itself */
    int legs;
} Flight;

typedef struct {
    Arc arc;
    double impact;   /* the size of the change of velocity at the arc's end; 0 for no impact */
    Surface surface; /* the surface that was hit */
} FlightLeg;

/* Moves the ball through its next impact, or until the time is up, and describes that move in
 * `leg`. Returns false if the time was already up or the ball is at rest. */
bool flight_next(Flight *flight, FlightLeg *leg);

/* Moves the ball until the time is up or the ball is at rest. */
void flight_finish(Flight *flight);
