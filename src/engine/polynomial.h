/* Roots of polynomials of up to the fourth degree, as where a parabola meets a circle. The method
 * uses only arithmetic, so every machine finds the same root to the last bit. */
#pragma once

enum { POLYNOMIAL_DEGREE = 4 };

typedef struct {
    double terms[POLYNOMIAL_DEGREE + 1]; /* terms[n] is the coefficient of x^n */
} Polynomial;

/* Returns the first x in [0, limit] at which the polynomial is falling and not above zero, or
 * INFINITY. Even the briefest dip is found. */
double polynomial_first_fall(const Polynomial *polynomial, double limit);
