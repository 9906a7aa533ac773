/* Numbers to and from text. LC_NUMERIC stays at "C" throughout the program. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { NUMBER_SIZE = 32 };

/* Reads a finite decimal such as 1, -.5, 5e-1 or 0,5. Unlike strtod, it refuses hex, "inf" and
 * "nan". */
bool number_parse_real(const char *text, double *value);

/* Reads a number that has only digits, and fails if it is too large. */
bool number_parse_whole(const char *text, uint64_t *value);

/* Reads digits with an optional sign, and fails if the number does not fit an int. */
bool number_parse_int(const char *text, int *value);

/* Writes 15 significant digits, or 17 if the double needs them to read back exactly. */
void number_format(double value, char out[NUMBER_SIZE]);
