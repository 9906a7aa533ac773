/* Whether a tournament's intervals hold the truth, and its sequential test keeps its error rates.
 */
#include "contest/field.h"

#include <stdio.h>
#include <stdlib.h>

enum { INTERVAL_TRIALS = 4000, TEST_TRIALS = 10000 };

#define MIN_COVERAGE 0.93

/* Kinds of field, from independent games to seeds that go wholly one way. */
static const PilotField KINDS[] = {
    {.draws = 0, .mirrored = 0, .arena = 0},
    {.draws = 0.3, .mirrored = 0.8, .arena = 0.5},
    {.draws = 0.8, .mirrored = 0.5, .arena = 0.2},
    {.draws = 0, .mirrored = 1, .arena = 0.8},
};

static bool check_intervals(int pilots, bool gauntlet, long seeds, Rng *rng)
{
    static const double spans[] = {0, 100, 300, 600}; /* in Elo, from the first to the last */
    Coverage least = {1, 1};
    Coverage mean = {0};
    for (int i = 0; i < COUNT_OF(KINDS) * COUNT_OF(spans); i++) {
        PilotField field = KINDS[i / COUNT_OF(spans)];
        field.pilots = pilots;
        field.gauntlet = gauntlet;
        field.gap = spans[i % COUNT_OF(spans)] / (pilots - 1);
        const Coverage held = field_coverage(field, seeds, INTERVAL_TRIALS, rng);
        least = (Coverage){lesser(least.score, held.score), lesser(least.elo, held.elo)};
        mean.score += held.score / (COUNT_OF(KINDS) * COUNT_OF(spans));
        mean.elo += held.elo / (COUNT_OF(KINDS) * COUNT_OF(spans));
    }
    printf("%d pilots, %-11s %3ld seeds: score held %.1f%% (least %.1f%%), Elo %.1f%% (least "
           "%.1f%%)\n",
           pilots, gauntlet ? "gauntlet," : "round robin,", seeds, 100 * mean.score,
           100 * least.score, 100 * mean.elo, 100 * least.elo);
    fflush(stdout);
    return lesser(least.score, least.elo) >= MIN_COVERAGE;
}

static bool check_test(Sprt sprt, Rng *rng)
{
    double alpha = 0;
    double beta = 0;
    double seeds = 0;
    double midway_seeds = 0;
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        PilotField field = KINDS[i];
        field.pilots = 2;
        field.gap = sprt.elo0;
        const TestTrials weak = field_test(field, sprt, TEST_TRIALS, rng);
        field.gap = sprt.elo1;
        const TestTrials strong = field_test(field, sprt, TEST_TRIALS, rng);
        field.gap = (sprt.elo0 + sprt.elo1) / 2; /* where a test takes longest */
        midway_seeds = greater(midway_seeds, field_test(field, sprt, TEST_TRIALS / 5, rng).seeds);
        alpha = greater(alpha, weak.better);
        beta = greater(beta, 1 - strong.better);
        seeds = greater(seeds, greater(weak.seeds, strong.seeds));
    }
    printf(
        "SPRT %g,%g: wrongly better %.2f%% (at most %g%%), wrongly not %.2f%% (%g%%), up to %.0f "
        "seeds on average, and %.0f for a lead midway\n",
        sprt.elo0, sprt.elo1, 100 * alpha, 100 * sprt.alpha, 100 * beta, 100 * sprt.beta, seeds,
        midway_seeds);
    fflush(stdout);
    return alpha <= sprt.alpha && beta <= sprt.beta;
}

int main(void)
{
    static const long lengths[] = {5, 10, 50, 200};
    static const Sprt tests[] = {{0, 50, 0.05, 0.05}, {0, 200, 0.05, 0.05}, {-50, 50, 0.01, 0.1}};
    Rng rng = {1};
    bool met = true;
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        met = check_intervals(2, false, lengths[i], &rng) && met;
        met = check_intervals(5, false, lengths[i], &rng) && met;
        met = check_intervals(5, true, lengths[i], &rng) && met;
    }
    for (int i = 0; i < COUNT_OF(tests); i++)
        met = check_test(tests[i], &rng) && met;
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
