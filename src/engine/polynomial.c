#include "engine/polynomial.h"

#include <math.h>
#include <stdbool.h>

enum { BISECTIONS = 60 }; /* bisection steps: more than the 53 bits of a double's mantissa */

/* Ascending values of x, including both ends of the range. The polynomial is monotonic between each
 * value and the next. */
typedef struct {
    double at[POLYNOMIAL_DEGREE + 1];
    int count;
} Breakpoints;

static double value_at(const Polynomial *polynomial, double x)
{
    double value = 0;
    for (int power = POLYNOMIAL_DEGREE; power >= 0; power--)
        value = value * x + polynomial->terms[power];
    return value;
}

static Polynomial derivative(Polynomial polynomial, int order)
{
    for (; order > 0; order--) {
        for (int power = 1; power <= POLYNOMIAL_DEGREE; power++)
            polynomial.terms[power - 1] = power * polynomial.terms[power];
        polynomial.terms[POLYNOMIAL_DEGREE] = 0;
    }
    return polynomial;
}

static bool is_positive(const Polynomial *polynomial, double x)
{
    return value_at(polynomial, x) > 0;
}

/* Returns the last x before `high` at which the polynomial has the same sign as at `low`. */
static double bisect(const Polynomial *polynomial, double low, double high)
{
    const bool positive = is_positive(polynomial, low);
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        if (is_positive(polynomial, middle) == positive)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* A polynomial turns where its derivative changes sign, and the derivative does that at most once
 * between its own breakpoints. So this starts from the derivative that is a straight line, and
 * works back to the polynomial. */
static Breakpoints find_breakpoints(const Polynomial *polynomial, double limit)
{
    Breakpoints breakpoints = {{0, limit}, 2};
    for (int order = POLYNOMIAL_DEGREE - 1; order > 0; order--) {
        const Polynomial slope = derivative(*polynomial, order);
        Breakpoints next = {{0}, 1};
        for (int i = 1; i < breakpoints.count; i++)
            if (is_positive(&slope, breakpoints.at[i - 1]) !=
                is_positive(&slope, breakpoints.at[i]))
                next.at[next.count++] = bisect(&slope, breakpoints.at[i - 1], breakpoints.at[i]);
        next.at[next.count++] = limit;
        breakpoints = next;
    }
    return breakpoints;
}

double polynomial_first_fall(const Polynomial *polynomial, double limit)
{
    const Breakpoints breakpoints = find_breakpoints(polynomial, limit);
    for (int i = 1; i < breakpoints.count; i++) {
        const double from = breakpoints.at[i - 1];
        const double first = value_at(polynomial, from);
        const double last = value_at(polynomial, breakpoints.at[i]);
        if (last < first && last <= 0)
            return first <= 0 ? from : bisect(polynomial, from, breakpoints.at[i]);
    }
    return INFINITY;
}
