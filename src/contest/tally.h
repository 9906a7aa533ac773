/* How one pilot's games were won, drawn and lost. */
#pragma once

#include "contest/match.h"

typedef enum { VERDICT_WON, VERDICT_DRAWN, VERDICT_LOST, VERDICTS } Verdict;

typedef enum {
    WAY_CATCH,
    WAY_WALL,
    WAY_MINE,
    WAY_FORFEIT,
    WAY_AHEAD, /* time ran out, with more fuel than the other */
    WAY_BEHIND,
    WAY_LEVEL,
    WAY_BOTH,
    WAYS,
} Way;

extern const char *const TALLY_WAY_NAMES[WAYS];

typedef struct {
    long games;
    long verdicts[VERDICTS];
    long ways[VERDICTS][WAYS];
} Tally;

typedef struct {
    double low, high;
} Interval;

Verdict tally_verdict(const Result *result, int side);
void tally_add(Tally *tally, const Result *result, int side);

/* The share of the points, with a draw as half a win. */
double tally_score(const Tally *tally);

/* The 95% interval of that share. */
Interval tally_interval(const Tally *tally);

/* Such as "catch 7, wall 2". */
void tally_write_ways(const Tally *tally, Verdict verdict, Buffer *out);
