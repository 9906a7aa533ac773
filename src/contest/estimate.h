/* Figures with their 95% confidence intervals, and the mean of a sample as one. */
#pragma once

#include <math.h>

#define NORMAL_975 1.959964 /* the point of the normal distribution that gives a 95% interval */

typedef struct {
    double low, high;
} Interval;

/* A number that is not known is NAN. */
typedef struct {
    double value;
    Interval interval;
} Estimate;

static inline Estimate estimate_without_interval(double value)
{
    return (Estimate){value, {NAN, NAN}};
}

/* Returns the point of Student's t distribution that gives a 95% interval. The degrees of freedom
 * need not be whole, and fewer than 1 count as 1. */
double student_975(double freedom);

/* Independent observations of one quantity. Starts as {0}. */
typedef struct {
    long count;
    double mean;
    double squares, cubes; /* sums of the powers of the distances from the mean */
} Sample;

void sample_add(Sample *sample, double value);

/* Returns the mean and its interval, which needs two pieces of evidence. `repeated` observations
 * make one. */
Estimate sample_mean(const Sample *sample, double repeated);
