/* A sequential test of whether one pilot is better than another, over the pairs of games that they
 * play on each seed. */
#pragma once

#include "text/error.h"

enum { SPRT_OUTCOMES = 5 }; /* a pair gives a pilot 0 to 4 half points */

typedef struct {
    double elo0, elo1; /* the leads in Elo that count as no better, and as better */
    double alpha;      /* the greatest chance that a lead of elo0 is judged better */
    double beta;       /* the greatest chance that a lead of elo1 is judged not better */
} Sprt;

typedef enum { SPRT_OPEN, SPRT_BETTER, SPRT_NOT_BETTER } SprtVerdict;

typedef struct {
    double ratio; /* the logarithm of how much likelier the games are at elo1 than at elo0 */
    double lower, upper;
    SprtVerdict verdict;
} SprtState;

/* Reads ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA. */
bool sprt_parse(Sprt *sprt, const char *text, Error *error);

/* `pairs` counts the seeds that had each outcome. */
SprtState sprt_judge(const Sprt *sprt, const long pairs[SPRT_OUTCOMES]);
