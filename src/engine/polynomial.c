#include "engine/polynomial.h"

#include <math.h>
#include <stdbool.h>

enum { HALVINGS = 60 }; /* more than a double has bits */

/* Rising values of x, with both ends of the range. A polynomial is monotonic between them. */
typedef struct {
    double at[POLYNOMIAL_DEGREE + 1];
    int count;
} Stretches;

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

/* The last x at which it still has the sign that it has at `low`. */
static double bisect(const Polynomial *polynomial, double low, double high)
{
    const bool positive = is_positive(polynomial, low);
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        if (is_positive(polynomial, middle) == positive)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* A polynomial turns where its derivative changes sign, which that does at most once in each of
 * its own stretches. So this works up from the derivative that is a straight line. */
static Stretches monotonic_stretches(const Polynomial *polynomial, double limit)
{
    Stretches stretches = {{0, limit}, 2};
    for (int order = POLYNOMIAL_DEGREE - 1; order > 0; order--) {
        const Polynomial slope = derivative(*polynomial, order);
        Stretches next = {{0}, 1};
        for (int i = 1; i < stretches.count; i++)
            if (is_positive(&slope, stretches.at[i - 1]) != is_positive(&slope, stretches.at[i]))
                next.at[next.count++] = bisect(&slope, stretches.at[i - 1], stretches.at[i]);
        next.at[next.count++] = limit;
        stretches = next;
    }
    return stretches;
}

double polynomial_first_fall(const Polynomial *polynomial, double limit)
{
    const Stretches stretches = monotonic_stretches(polynomial, limit);
    for (int i = 1; i < stretches.count; i++) {
        const double from = stretches.at[i - 1];
        const double first = value_at(polynomial, from);
        const double last = value_at(polynomial, stretches.at[i]);
        if (last < first && last <= 0)
            return first <= 0 ? from : bisect(polynomial, from, stretches.at[i]);
    }
    return INFINITY;
}
