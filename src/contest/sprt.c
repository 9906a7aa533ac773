#include "contest/sprt.h"

#include "contest/tally.h"
#include "text/number.h"
#include "text/utf8.h"

#include <math.h>
#include <string.h>

enum { MAX_VALUES = 4, BISECTIONS = 40 };

#define DEFAULT_ERROR_RATE 0.05
#define MAX_ELO 1000
/* The share of a seed that is added to each outcome, so that none has probability 0. */
#define PSEUDOCOUNT 1e-3

/* The factor by which the error rates are tightened. Wald's bounds keep to the rates only if the
 * variance of the pairs is known, and here it is estimated. A smaller factor is safer, but needs
 * more games. */
#define ERROR_RATE_MARGIN 0.8

bool sprt_parse(Sprt *sprt, const char *text, Error *error)
{
    double values[MAX_VALUES] = {0, 0, DEFAULT_ERROR_RATE, DEFAULT_ERROR_RATE};
    int count = 0;
    bool numbers = true;
    for (const char *rest = text; numbers && rest; count++) {
        char word[NUMBER_SIZE];
        const char *comma = strchr(rest, ',');
        rest += strspn(rest, " ");
        utf8_format(word, sizeof word, "%.*s", (int)strcspn(rest, ","), rest);
        numbers = count < MAX_VALUES && number_parse_real(word, &values[count]);
        rest = comma ? comma + 1 : NULL;
    }
    *sprt = (Sprt){values[0], values[1], values[2], values[3]};
    if (!numbers || count % 2)
        return error_usage(error,
                           "--sprt is `%.60s`; expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, as in "
                           "0,30",
                           text);
    if (sprt->elo0 >= sprt->elo1 || sprt->elo0 < -MAX_ELO || sprt->elo1 > MAX_ELO)
        return error_usage(error, "--sprt is `%.60s`; expected ELO0 below ELO1, from -%d to %d",
                           text, MAX_ELO, MAX_ELO);
    return (sprt->alpha > 0 && sprt->alpha < 0.5 && sprt->beta > 0 && sprt->beta < 0.5) ||
           error_usage(error, "--sprt is `%.60s`; expected error rates between 0 and 0.5", text);
}

static double excess(int outcome, double score)
{
    return (double)outcome / (SPRT_OUTCOMES - 1) - score;
}

/* Returns the log-likelihood of the pairs under the likeliest distribution whose mean is
 * `score`, less a term that is the same for any score. That distribution divides each outcome's
 * frequency by 1 + m * excess; bisection finds the m for which the results sum to 1. */
static double log_likelihood(const double pairs[SPRT_OUTCOMES], double score)
{
    double low = -1 / (1 - score);
    double high = 1 / score;
    double sum = 0;
    for (int step = 0; step < BISECTIONS; step++) {
        const double m = (low + high) / 2;
        double mean = 0;
        for (int i = 0; i < SPRT_OUTCOMES; i++)
            mean += (pairs[i] + PSEUDOCOUNT) * excess(i, score) / (1 + m * excess(i, score));
        if (mean > 0)
            low = m;
        else
            high = m;
    }
    for (int i = 0; i < SPRT_OUTCOMES; i++)
        sum -= pairs[i] * log(1 + (low + high) / 2 * excess(i, score));
    return sum;
}

SprtState sprt_judge(const Sprt *sprt, const long seeds[SPRT_OUTCOMES], double repeated)
{
    double pairs[SPRT_OUTCOMES];
    for (int i = 0; i < SPRT_OUTCOMES; i++)
        pairs[i] = (double)seeds[i] / repeated;
    SprtState state = {
        .ratio = log_likelihood(pairs, elo_score(sprt->elo1)) -
                 log_likelihood(pairs, elo_score(sprt->elo0)),
        .lower = log(ERROR_RATE_MARGIN * sprt->beta),
        .upper = -log(ERROR_RATE_MARGIN * sprt->alpha),
    };
    if (state.ratio >= state.upper)
        state.verdict = SPRT_ABOVE;
    else if (state.ratio <= state.lower)
        state.verdict = SPRT_BELOW;
    return state;
}

void sprt_write_verdict(const Sprt *sprt, SprtVerdict verdict, const char *first,
                        const char *second, Buffer *out)
{
    /* The bound that the lead has been shown to be past, counted in the verdict's direction. */
    const double bound = verdict == SPRT_ABOVE ? sprt->elo0 : -sprt->elo1;
    const char *towards = verdict == SPRT_ABOVE ? "better" : "worse";
    const char *away = verdict == SPRT_ABOVE ? "worse" : "better";
    if (verdict == SPRT_OPEN)
        buffer_printf(out, "Nothing has been shown yet about %s against %s.", first, second);
    else if (bound == 0)
        buffer_printf(out, "%s is %s than %s.", first, towards, second);
    else if (bound > 0)
        buffer_printf(out, "%s is %s than %s, by more than %g Elo.", first, towards, second, bound);
    else
        buffer_printf(out, "%s is not %s than %s by %g Elo or more.", first, away, second, -bound);
}
