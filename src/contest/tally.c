#include "contest/tally.h"

#include <assert.h>

static Verdict verdict_of(const Result *result, int seat)
{
    if (result->winner == NO_SEAT)
        return VERDICT_DRAWN;
    return result->winner == seat ? VERDICT_WON : VERDICT_LOST;
}

void tally_add(Tally *tally, const Result *result, int seat)
{
    const Verdict verdict = verdict_of(result, seat);
    const int ending = result->report.seats[seat].ending;
    assert(ending >= 0 && ending < CONTEST_MAX_ENDINGS);
    tally->games++;
    tally->verdicts[verdict]++;
    tally->endings[verdict][ending]++;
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
    const double z = 1.959964; /* the normal distribution's 97.5% point */
    const double p = tally_score(tally);
    const double weight = z * z / (double)tally->games;
    const double centre = (p + weight / 2) / (1 + weight);
    const double spread = sqrt(weight * p * (1 - p) + weight * weight / 4) / (1 + weight);
    return (Interval){clamp(centre - spread, 0, p), clamp(centre + spread, p, 1)};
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
