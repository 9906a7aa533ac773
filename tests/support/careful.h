/* A model of a careful person on a fuel run. They take the shortest way round as the eye judges it,
 * without the planner, and steer with eight directions at under four keys a second. */
#pragma once

#include "engine/rng.h"
#include "games/duel/controls.h"

typedef struct {
    Vec route[ARENA_FUEL];
    double cruise, passing; /* the speeds that they dare on this try */
    Rng rng;
} CarefulPerson;

/* Starts a try. The seed picks the person's speeds and rhythm. */
CarefulPerson careful_start(const Duel *duel, uint64_t seed);

/* Returns the key to tap now, and sets `wait` to the ticks until the person looks again. */
SteeringAction careful_key(CarefulPerson *person, const Duel *duel, int *wait);
