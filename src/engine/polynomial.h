/* Roots of polynomials up to the fourth degree, which is what a parabola and a circle give. It
 * takes arithmetic alone, so every machine finds the same root to the last bit. */
#pragma once

enum { POLYNOMIAL_DEGREE = 4 };

typedef struct {
    double terms[POLYNOMIAL_DEGREE + 1]; /* the constant first */
} Polynomial;

/* The first x from 0 to `limit` at which it is falling and not above zero, or INFINITY. However
 * briefly it dips, that is found. */
double polynomial_first_fall(const Polynomial *polynomial, double limit);
