/* Statistics of one pilot's games: how they were won, drawn and lost, and how sure the score is. */
#pragma once

#include "contest/match.h"

#define NORMAL_975 1.959964 /* the point of the normal distribution that gives a 95% interval */

typedef enum { VERDICT_WON, VERDICT_DRAWN, VERDICT_LOST, VERDICTS } Verdict;

/* Starts as {0}. */
typedef struct {
    long games;
    long verdicts[VERDICTS];
    long endings[VERDICTS][CONTEST_MAX_ENDINGS];

    /* The games of a seed are near mirror images, so each seed is one observation. */
    long seeds;
    uint64_t seed;                 /* the latest */
    long seed_games, seed_halves;  /* so far, with a win as two halves */
    double sum_gg, sum_gh, sum_hh; /* of their products, over all seeds */
} Tally;

typedef struct {
    double low, high;
} Interval;

/* The games of a seed must come together. */
void tally_add(Tally *tally, const Result *result, int seat);

/* The share of the points, with a draw as half a win. */
double tally_score(const Tally *tally);

/* The 95% interval of that share. */
Interval tally_interval(const Tally *tally);

/* Such as "catch 7, wall 2". */
void tally_write_endings(const Tally *tally, const EndingKind *endings, Verdict verdict,
                         Buffer *out);
