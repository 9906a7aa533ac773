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

/* Uniform in [low, high). */
double rng_between(Rng *rng, double low, double high);

/* Uniform in 0 .. count - 1. */
int rng_below(Rng *rng, int count);

/* Both components uniform in [low, high). */
Vec rng_point(Rng *rng, double low, double high);

/* A unit vector. */
Vec rng_direction(Rng *rng);

/* A state that depends on every byte of the text. */
uint64_t rng_hash(uint64_t state, const char *text);
