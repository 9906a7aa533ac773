/* A sequential test of whether one pilot is better than another, over the two games that they
 * play on each seed. */
#pragma once

#include "text/buffer.h"
#include "text/error.h"

enum { SPRT_PILOTS = 2 };
enum { SPRT_OUTCOMES = 5 }; /* a seed gives a pilot 0 to 4 quarters of its points */

typedef struct {
    double elo0, elo1; /* the two leads in Elo that the test decides between */
    double alpha;      /* the greatest chance that a lead of elo0 is judged to be above it */
    double beta;       /* the greatest chance that a lead of elo1 is judged to be below it */
} Sprt;

typedef enum {
    SPRT_OPEN,
    SPRT_ABOVE, /* the lead has been shown to be above elo0 */
    SPRT_BELOW, /* the lead has been shown to be below elo1 */
} SprtVerdict;

typedef struct {
    double ratio; /* the logarithm of how much likelier the games are at elo1 than at elo0 */
    double lower, upper;
    SprtVerdict verdict;
} SprtState;

/* Reads ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA. */
bool sprt_parse(Sprt *sprt, const char *text, Error *error);

/* `seeds` counts those that had each outcome, and `repeated` of them make one piece of evidence. */
SprtState sprt_judge(const Sprt *sprt, const long seeds[SPRT_OUTCOMES], double repeated);

/* Writes a sentence that says what a verdict shows of the first pilot, and no more than that. */
void sprt_write_verdict(const Sprt *sprt, SprtVerdict verdict, const char *first,
                        const char *second, Buffer *out);
