/* Randomness from the system, for seeds and secrets. The rules use engine/rng.h instead. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Unguessable bytes from the kernel. */
bool entropy_fill(void *bytes, size_t count);

/* A seed short enough to read out and type. */
uint64_t entropy_seed(void);
