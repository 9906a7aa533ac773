/* Tournaments between imagined pilots whose true strengths are known, to try the statistics on. */
#pragma once

#include "contest/sprt.h"
#include "engine/rng.h"

typedef struct {
    int pilots;
    bool gauntlet;
    double gap;      /* in Elo, from each pilot down to the next */
    double draws;    /* the share of games between equals that are drawn */
    double mirrored; /* how often the second game of a seed repeats the first */
    double arena;    /* the share of the luck that comes from how the seed's arena suits a pilot */
} PilotField;

/* The share of the 95% intervals that held the truth, for the pilot for whom that is least. */
typedef struct {
    double score, elo;
} Coverage;

Coverage field_coverage(PilotField field, long seeds, int trials, Rng *rng);

typedef struct {
    double better; /* the share of the trials with that verdict */
    double seeds;  /* that one took, on average */
} TestTrials;

/* For a field of two. */
TestTrials field_test(PilotField field, Sprt sprt, int trials, Rng *rng);
