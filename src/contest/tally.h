/* Statistics of one pilot's games: how they were won, drawn and lost, and how sure the score is. */
#pragma once

#include "contest/match.h"

typedef enum { VERDICT_WON, VERDICT_DRAWN, VERDICT_LOST, VERDICTS } Verdict;

typedef struct {
    long games;
    long verdicts[VERDICTS];
    long endings[VERDICTS][CONTEST_MAX_ENDINGS];
} Tally;

typedef struct {
    double low, high;
} Interval;

void tally_add(Tally *tally, const Result *result, int seat);

/* The share of the points, with a draw as half a win. */
double tally_score(const Tally *tally);

/* The 95% interval of that share. */
Interval tally_interval(const Tally *tally);

/* Such as "catch 7, wall 2". */
void tally_write_endings(const Tally *tally, const EndingKind *endings, Verdict verdict,
                         Buffer *out);
