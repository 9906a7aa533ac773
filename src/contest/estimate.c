#include "contest/estimate.h"

#include "engine/vec.h"
#include "text/util.h"

/* The Cornish-Fisher expansion in 1 / freedom. The last coefficient stands for all the later terms,
 * and is chosen to give the true value, 12.706, for one degree of freedom. The result is then
 * within 0.3% of the truth. */
double student_975(double freedom)
{
    static const double terms[] = {NORMAL_975, 2.372271, 2.822499, 2.555850, 1.589534, 1.406087};
    double sum = 0;
    for (int i = COUNT_OF(terms) - 1; i >= 0; i--)
        sum = sum / greater(1, freedom) + terms[i];
    return sum;
}

/* Welford's method, which loses no precision to a large mean. */
void sample_add(Sample *sample, double value)
{
    const double count = (double)++sample->count;
    const double step = (value - sample->mean) / count;
    const double square = step * step * count * (count - 1);
    sample->mean += step;
    sample->cubes += square * step * (count - 2) - 3 * step * sample->squares;
    sample->squares += square;
}

/* Returns how many standard errors an interval reaches towards a long tail. A sample that has
 * missed the tail has both a low mean and a low spread, so Student's `reach` falls short there.
 * This inverts Hall's transformation, t + a t^2 + a^2 t^3 / 3 + a / 2, where a = skew / (3 sqrt n).
 */
static double reach_into_tail(double reach, double skew, double count)
{
    const double a = skew / (3 * sqrt(count));
    return a > 1e-9 ? (1 - cbrt(1 - 3 * a * (reach + a / 2))) / a : reach;
}

Estimate sample_mean(const Sample *sample, double repeated)
{
    const double count = (double)sample->count / repeated;
    if (count < 2)
        return estimate_without_interval(sample->count > 0 ? sample->mean : NAN);
    const double variance = sample->squares / (double)sample->count;
    const double skew =
        variance > 0 ? sample->cubes / (double)sample->count / (variance * sqrt(variance)) : 0;
    const double error = sqrt(variance / (count - 1));
    const double reach = student_975(count - 1);
    return (Estimate){sample->mean,
                      {sample->mean - error * reach_into_tail(reach, -skew, count),
                       sample->mean + error * reach_into_tail(reach, skew, count)}};
}
