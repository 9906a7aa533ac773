#include "contest/tally.h"

#include <assert.h>

/* Until the seeds show otherwise, so many more are taken to have gone wholly one way or the other.
 */
#define DOUBTED_SEEDS 4.0

/* Of a game, added to each end of an interval, or one rare loss would make it too narrow. The usual
 * half would give 97% intervals. */
#define CONTINUITY 0.3

static Verdict verdict_of(const Result *result, int seat)
{
    if (result->winner == NO_SEAT)
        return VERDICT_DRAWN;
    return result->winner == seat ? VERDICT_WON : VERDICT_LOST;
}

static void sum_seed(Tally *tally, double sign)
{
    const double games = (double)tally->seed_games;
    const double halves = (double)tally->seed_halves;
    tally->sum_gg += sign * games * games;
    tally->sum_gh += sign * games * halves;
    tally->sum_hh += sign * halves * halves;
}

void tally_add(Tally *tally, const Result *result, int seat)
{
    const Verdict verdict = verdict_of(result, seat);
    const int ending = result->report.seats[seat].ending;
    assert(ending >= 0 && ending < CONTEST_MAX_ENDINGS);
    if (tally->games == 0 || tally->seed != result->report.seed) {
        tally->seeds++;
        tally->seed = result->report.seed;
        tally->seed_games = tally->seed_halves = 0;
    }
    sum_seed(tally, -1);
    tally->seed_games++;
    tally->seed_halves += (verdict == VERDICT_WON) + (verdict != VERDICT_LOST);
    sum_seed(tally, 1);
    tally->games++;
    tally->verdicts[verdict]++;
    tally->endings[verdict][ending]++;
}

double tally_score(const Tally *tally)
{
    const long halves = 2 * tally->verdicts[VERDICT_WON] + tally->verdicts[VERDICT_DRAWN];
    return tally->games ? (double)halves / (double)(2 * tally->games) : 0;
}

/* As many independent games would say as much. That is the number of seeds if each went wholly one
 * way, and more as far as their scores vary less than that. */
static double worth_in_games(const Tally *tally)
{
    const double games = (double)tally->games;
    const double seeds = (double)tally->seeds;
    const double p = tally_score(tally);
    if (p == 0 || p == 1)
        return seeds;
    const double squares = tally->sum_hh / 4 - p * tally->sum_gh + p * p * tally->sum_gg;
    const double share =
        squares / (p * (1 - p) * tally->sum_gg); /* of the most that there can be */
    const double doubted = (seeds * share + DOUBTED_SEEDS) / (seeds + DOUBTED_SEEDS);
    return lesser(games, seeds / lesser(doubted, 1));
}

/* One end of Wilson's score interval, which stays honest at 0% and 100%. `side` is -1 or 1. */
static double bound(double p, double games, double side)
{
    const double weight = NORMAL_975 * NORMAL_975 / games;
    const double shifted = p == 0 || p == 1 ? p : clamp(p + side * CONTINUITY / games, 0, 1);
    const double spread = sqrt(weight * shifted * (1 - shifted) + weight * weight / 4);
    return (shifted + weight / 2 + side * spread) / (1 + weight);
}

Interval tally_interval(const Tally *tally)
{
    if (tally->games == 0)
        return (Interval){0, 1};
    const double p = tally_score(tally);
    const double games = worth_in_games(tally);
    return (Interval){clamp(bound(p, games, -1), 0, p), clamp(bound(p, games, 1), p, 1)};
}

void tally_write_endings(const Tally *tally, const EndingKind *endings, Verdict verdict,
                         Buffer *out)
{
    const char *joint = "";
    bool prefaced = false;
    for (int ending = 0; endings[ending].name; ending++) {
        const long count = tally->endings[verdict][ending];
        if (count == 0)
            continue;
        const char *preface = endings[ending].preface && !prefaced ? endings[ending].preface : "";
        buffer_printf(out, "%s%s%s %ld", joint, preface, endings[ending].name, count);
        prefaced = prefaced || endings[ending].preface;
        joint = ", ";
    }
}
