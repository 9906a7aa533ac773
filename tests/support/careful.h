/* A careful person on a fuel run. They take the shortest way round as the eye judges it, which owes
 * nothing to the planner, and steer with eight directions at under four keys a second. */
#pragma once

#include "engine/rng.h"
#include "games/duel/controls.h"

typedef struct {
    Vec route[ARENA_FUEL];
    double cruise, passing; /* the speeds that they dare on this try */
    Rng rng;
} CarefulPerson;

/* Each try has a seed, and with it speeds and a rhythm of its own. */
CarefulPerson careful_start(const Duel *duel, uint64_t seed);

/* The key to tap now. `wait` gets the ticks until they look again. */
SteeringAction careful_key(CarefulPerson *person, const Duel *duel, int *wait);
