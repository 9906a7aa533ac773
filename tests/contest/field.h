/* Tournaments between imagined pilots whose true strengths are known, to try the statistics on. */
#pragma once

#include "contest/standings.h"
#include "engine/rng.h"

enum { FIELD_MAX_PILOTS = 40 };

/* How a pilot's form in one game becomes its points, where a game has points. */
typedef enum {
    LUCK_GUMBEL, /* with no ties; the heats then follow the Plackett-Luce model exactly */
    LUCK_COARSE, /* normal, three times as wide for some as for others, in a few whole points */
    LUCK_SKEWED, /* the points are those of a gamma distribution, as when three lives add up */
    LUCK_WILD,   /* they are lognormal, with a long tail, as when success feeds on itself */
} Luck;

typedef struct {
    int pilots;
    bool gauntlet;
    double gap;      /* in Elo, from each pilot down to the next; only roughly, for other luck */
    double draws;    /* in pairs: the share of games between equals that are drawn */
    double mirrored; /* in pairs: how often the second game of a seed repeats the first */
    double arena;    /* the share of the luck that comes from how the seed's arena suits a pilot */
    ContestFormat format;
    int seats; /* 0 for the usual number */
    Luck luck;
    double seat_bias; /* in Elo, by which the first seat is better than the last */
    double forfeits;  /* the share of its games that every third pilot forfeits */
} PilotField;

/* Returns an imagined game that is played in that format. */
const Game *field_game(ContestFormat format);

/* Returns a schedule from seed 1, whose pilots are numbered from 1. */
Schedule field_schedule(PilotField field, long seeds);

/* Plays a tournament, which lasts until the next call. */
const Tournament *field_play(PilotField field, long seeds, const Sprt *sprt, Rng *rng);

/* The share of the 95% intervals that held the truth. Both are NAN for a figure that has none. */
typedef struct {
    double all;
    double least; /* for the pilot for whom it is least */
} Coverage;

/* Where no formula gives a figure's truth, it is the figure of a very long tournament. */
void field_coverage(PilotField field, long seeds, int trials, Rng *rng,
                    Coverage held[FIGURE_KINDS]);

/* Returns how far from 0 the mean rating of any pilot is at most, in standard errors, and gives
 * `elo` the same in Elo. */
double field_favour(PilotField field, long seeds, int trials, Rng *rng, double *elo);

typedef struct {
    double better; /* the share of the trials with that verdict */
    double seeds;  /* that one took, on average */
} TestTrials;

/* For a field of two. */
TestTrials field_test(PilotField field, Sprt sprt, int trials, Rng *rng);
