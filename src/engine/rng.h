/* Seeded random numbers that are the same on every machine.
 *
 * Draw one number per statement: compilers differ in the order in which they evaluate arguments. */
#pragma once

#include "engine/vec.h"

#include <stdint.h>

typedef struct {
    uint64_t state;
} Rng;

uint64_t rng_next(Rng *rng);

/* Returns a uniform number in [low, high). */
double rng_between(Rng *rng, double low, double high);

/* Returns a uniform integer from 0 to count - 1. */
int rng_below(Rng *rng, int count);

/* Returns a point whose coordinates are each uniform in [low, high). */
Vec rng_point(Rng *rng, double low, double high);

/* Returns a unit vector in a uniformly random direction. */
Vec rng_direction(Rng *rng);

/* Mixes every byte of the text into a generator's state, and returns the new state. */
uint64_t rng_hash(uint64_t state, const char *text);
