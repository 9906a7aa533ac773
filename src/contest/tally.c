#include "contest/tally.h"

const char *const TALLY_WAY_NAMES[WAYS] = {"catch", "wall",   "mine",  "forfeit",
                                           "ahead", "behind", "level", "both crashed"};

Verdict tally_verdict(const Result *result, int side)
{
    if (result->winner < 0)
        return VERDICT_DRAWN;
    return result->winner == side ? VERDICT_WON : VERDICT_LOST;
}

static Way way_of(const Result *result, int side)
{
    static const Way ways[] = {
        [ENDING_CATCH] = WAY_CATCH, [ENDING_WALL] = WAY_WALL,  [ENDING_MINE] = WAY_MINE,
        [ENDING_BOTH] = WAY_BOTH,   [ENDING_TIME] = WAY_LEVEL, [ENDING_FORFEIT] = WAY_FORFEIT,
    };
    const int lead = result->balls[side].fuel - result->balls[duel_other(side)].fuel;
    if (result->ending == ENDING_TIME && lead != 0)
        return lead > 0 ? WAY_AHEAD : WAY_BEHIND;
    return ways[result->ending];
}

void tally_add(Tally *tally, const Result *result, int side)
{
    const Verdict verdict = tally_verdict(result, side);
    tally->games++;
    tally->verdicts[verdict]++;
    tally->ways[verdict][way_of(result, side)]++;
}

double tally_score(const Tally *tally)
{
    const long halves = 2 * tally->verdicts[VERDICT_WON] + tally->verdicts[VERDICT_DRAWN];
    return tally->games ? (double)halves / (double)(2 * tally->games) : 0;
}

/* Wilson's score interval, which stays honest at 0% and 100%. Draws only lessen the variance, so
 * with them it errs on the wide side. */
Interval tally_interval(const Tally *tally)
{
    if (tally->games == 0)
        return (Interval){0, 1};
    const double z = 1.959964;
    const double p = tally_score(tally);
    const double weight = z * z / (double)tally->games;
    const double centre = (p + weight / 2) / (1 + weight);
    const double spread = sqrt(weight * p * (1 - p) + weight * weight / 4) / (1 + weight);
    return (Interval){clamp(centre - spread, 0, p), clamp(centre + spread, p, 1)};
}

void tally_write_ways(const Tally *tally, Verdict verdict, Buffer *out)
{
    const char *joint = "";
    for (int way = 0; way < WAYS; way++) {
        if (tally->ways[verdict][way] == 0)
            continue;
        buffer_printf(out, "%s%s %ld", joint, TALLY_WAY_NAMES[way], tally->ways[verdict][way]);
        joint = ", ";
    }
}
