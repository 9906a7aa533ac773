#include "contest/estimate.h"

#include "support/test.h"
#include "text/util.h"

TEST(students_t_agrees_with_the_tables)
{
    static const double known[][2] = {{1, 12.706}, {2, 4.303},  {3, 3.182},
                                      {7, 2.365},  {29, 2.045}, {1e9, 1.960}};
    for (int i = 0; i < COUNT_OF(known); i++)
        ck_assert_double_eq_tol(student_975(known[i][0]) / known[i][1], 1, 0.003);
}

static Estimate mean_of(const double *values, int count, double offset, double factor)
{
    Sample sample = {0};
    for (int i = 0; i < count; i++)
        sample_add(&sample, offset + factor * values[i]);
    return sample_mean(&sample, 1);
}

TEST(an_even_sample_has_students_interval_however_large_its_mean)
{
    static const double values[] = {3, 1, 4, 5, 2};
    const Estimate mean = mean_of(values, COUNT_OF(values), 1e9, 1);
    ck_assert_double_eq_tol(mean.value - 1e9, 3, 1e-6);
    ck_assert_double_eq_tol(mean.interval.low - 1e9, 1.037, 0.002);
    ck_assert_double_eq_tol(mean.interval.high - 1e9, 4.963, 0.002);
}

TEST(an_interval_reaches_further_towards_a_long_tail)
{
    static const double values[] = {1, 2, 1, 3, 2, 1, 20, 2, 1, 4};
    const Estimate up = mean_of(values, COUNT_OF(values), 0, 1);
    const Estimate down = mean_of(values, COUNT_OF(values), 0, -1);
    ck_assert_double_gt(up.interval.high - up.value, 1.5 * (up.value - up.interval.low));
    ck_assert_double_eq_tol(down.interval.low, -up.interval.high, 1e-9);
    ck_assert_double_eq_tol(down.interval.high, -up.interval.low, 1e-9);
}

TEST(one_piece_of_evidence_gives_no_interval)
{
    Sample sample = {0};
    ck_assert(isnan(sample_mean(&sample, 1).value));
    for (int i = 0; i < 5; i++)
        sample_add(&sample, 7);
    ck_assert_double_eq(sample_mean(&sample, 5).value, 7);
    ck_assert(isnan(sample_mean(&sample, 5).interval.low));
}
