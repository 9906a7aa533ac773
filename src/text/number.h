/* Numbers to and from text. LC_NUMERIC stays at "C" throughout the program. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { NUMBER_SIZE = 32 };

/* A finite decimal such as 1, -.5, 5e-1 or 0,5; unlike strtod, never hex, "inf" or "nan". */
bool number_parse_real(const char *text, double *value);

/* Digits alone. */
bool number_parse_whole(const char *text, uint64_t *value);

/* Digits with an optional sign. */
bool number_parse_int(const char *text, int *value);

/* Few digits, but enough to read back to the same double. */
void number_format(double value, char out[NUMBER_SIZE]);
