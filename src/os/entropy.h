/* Randomness from the system, for seeds and secrets. The rules use engine/rng.h instead. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Six digits are easy to read out and type, and still give a million different games. */
enum { ENTROPY_MAX_SEED = 999999 };

/* Fills `bytes` with unguessable bytes from the kernel. */
bool entropy_fill(void *bytes, size_t count);

/* Returns a random number from 0 to ENTROPY_MAX_SEED, which is too small to be a secret. */
uint64_t entropy_seed(void);

/* Returns a random number of up to 15 digits, which no program can find by trying them all. It is
 * still exact as a double. */
uint64_t entropy_secret_seed(void);
