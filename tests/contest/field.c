#include "contest/field.h"

#include "contest/elo.h"
#include "contest/tally.h"

#include <stdlib.h>

enum { MAX_PILOTS = 8 };

static Tournament tournament;

static double normal(Rng *rng)
{
    const double radius = sqrt(-2 * log(1 - rng_between(rng, 0, 1)));
    return radius * rng_direction(rng).x;
}

static double chance(PilotField field, int pilot, int other)
{
    return elo_score((other - pilot) * field.gap);
}

/* Of the first seat, whose luck is normally distributed. */
static int winner(PilotField field, Pairing pairing, double luck)
{
    const double p = chance(field, pairing.pilots[0], pairing.pilots[1]);
    const double margin = p - erfc(luck / sqrt(2)) / 2;
    if (fabs(margin) < field.draws * lesser(p, 1 - p))
        return NO_SEAT;
    return margin > 0 ? 0 : 1;
}

static void play_seed(PilotField field, Rng *rng)
{
    static ContestResult result;
    double suits[MAX_PILOTS];
    double luck = 0;
    for (int i = 0; i < field.pilots; i++)
        suits[i] = normal(rng) * sqrt(field.arena / 2);
    for (int game = 0; game < schedule_games_per_seed(&tournament.schedule); game++) {
        const Pairing pairing = schedule_pairing(&tournament.schedule, tournament.played);
        if (game % 2 && rng_between(rng, 0, 1) < field.mirrored)
            luck = -luck;
        else
            luck = suits[pairing.pilots[0]] - suits[pairing.pilots[1]] +
                   normal(rng) * sqrt(1 - field.arena);
        result.winner = winner(field, pairing, luck);
        result.report.seed = pairing.seed;
        tournament_add(&tournament, pairing, &result);
    }
}

static void play(PilotField field, long seeds, const Sprt *sprt, Rng *rng)
{
    Error error;
    tournament_free(&tournament);
    if (!tournament_start(&tournament, (Schedule){field.pilots, field.gauntlet, 1, seeds}, NULL,
                          sprt, &error))
        abort();
    while (!tournament_is_complete(&tournament))
        play_seed(field, rng);
    tournament.sprt = NULL;
}

static double true_score(PilotField field, int pilot)
{
    double points = 0;
    for (int other = 0; other < field.pilots; other++)
        points += (double)tournament.of[pilot].against[other].games * chance(field, pilot, other);
    return points / (double)tournament.of[pilot].total.games;
}

Coverage field_coverage(PilotField field, long seeds, int trials, Rng *rng)
{
    Coverage held[MAX_PILOTS] = {0};
    Coverage least = {1, 1};
    for (int trial = 0; trial < trials; trial++) {
        Rating ratings[TOURNAMENT_MAX_PILOTS];
        play(field, seeds, NULL, rng);
        elo_rate(&tournament, ratings);
        for (int i = 0; i < field.pilots; i++) {
            const Interval interval = tally_interval(&tournament.of[i].total);
            const double elo = ((field.pilots - 1) / 2.0 - i) * field.gap;
            held[i].score +=
                interval.low <= true_score(field, i) && true_score(field, i) <= interval.high;
            held[i].elo += ratings[i].interval.low <= elo && elo <= ratings[i].interval.high;
        }
    }
    for (int i = 0; i < field.pilots; i++)
        least = (Coverage){lesser(least.score, held[i].score / trials),
                           lesser(least.elo, held[i].elo / trials)};
    return least;
}

TestTrials field_test(PilotField field, Sprt sprt, int trials, Rng *rng)
{
    TestTrials sum = {0};
    for (int trial = 0; trial < trials; trial++) {
        play(field, TOURNAMENT_MAX_SEEDS / 100, &sprt, rng);
        sum.better += tournament.verdict == SPRT_ABOVE;
        sum.seeds += (double)tournament.whole_seeds;
    }
    return (TestTrials){sum.better / trials, sum.seeds / trials};
}
