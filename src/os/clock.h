/* Time, and what passes for chance. No rule of a game may read either. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Seconds from an arbitrary start; never runs backwards. */
double clock_now(void);

/* The local date and time, in a strftime format. */
void clock_format(char *out, size_t size, const char *format);

/* A seed short enough to read out and type. */
uint64_t clock_seed(void);

/* Unguessable bytes from the kernel. */
bool clock_entropy(void *bytes, size_t count);

int clock_processors(void);
