#include "contest/sprt.h"

#include "contest/elo_scale.h"
#include "text/number.h"
#include "text/utf8.h"

#include <math.h>
#include <string.h>

enum { MAX_VALUES = 4, BISECTIONS = 40 };

#define USUAL_ERROR_RATE 0.05
#define WIDEST_ELO 1000
#define UNSEEN 1e-3 /* of a seed, for each outcome, so that none is held to be impossible */

/* On the error rates. Wald's bounds keep them only if the spread of the pairs is known. */
#define CAUTION 0.8

bool sprt_parse(Sprt *sprt, const char *text, Error *error)
{
    double values[MAX_VALUES] = {0, 0, USUAL_ERROR_RATE, USUAL_ERROR_RATE};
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
    if (sprt->elo0 >= sprt->elo1 || sprt->elo0 < -WIDEST_ELO || sprt->elo1 > WIDEST_ELO)
        return error_usage(error, "--sprt is `%.60s`; expected ELO0 below ELO1, from -%d to %d",
                           text, WIDEST_ELO, WIDEST_ELO);
    return (sprt->alpha > 0 && sprt->alpha < 0.5 && sprt->beta > 0 && sprt->beta < 0.5) ||
           error_usage(error, "--sprt is `%.60s`; expected error rates between 0 and 0.5", text);
}

static double excess(int outcome, double score)
{
    return (double)outcome / (SPRT_OUTCOMES - 1) - score;
}

/* Of the distributions with that mean score, the likeliest divides each outcome's frequency by
 * 1 + m * excess, for the m that makes it a distribution. This is its log-likelihood, less a term
 * that is the same for any score. */
static double likelihood(const long pairs[SPRT_OUTCOMES], double score)
{
    double low = -1 / (1 - score);
    double high = 1 / score;
    double sum = 0;
    for (int step = 0; step < BISECTIONS; step++) {
        const double m = (low + high) / 2;
        double mean = 0;
        for (int i = 0; i < SPRT_OUTCOMES; i++)
            mean += ((double)pairs[i] + UNSEEN) * excess(i, score) / (1 + m * excess(i, score));
        if (mean > 0)
            low = m;
        else
            high = m;
    }
    for (int i = 0; i < SPRT_OUTCOMES; i++)
        sum -= (double)pairs[i] * log(1 + (low + high) / 2 * excess(i, score));
    return sum;
}

SprtState sprt_judge(const Sprt *sprt, const long pairs[SPRT_OUTCOMES])
{
    SprtState state = {
        .ratio =
            likelihood(pairs, elo_score(sprt->elo1)) - likelihood(pairs, elo_score(sprt->elo0)),
        .lower = log(CAUTION * sprt->beta),
        .upper = -log(CAUTION * sprt->alpha),
    };
    if (state.ratio >= state.upper)
        state.verdict = SPRT_BETTER;
    else if (state.ratio <= state.lower)
        state.verdict = SPRT_NOT_BETTER;
    return state;
}
