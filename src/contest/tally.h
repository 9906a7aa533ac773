/* Statistics of one pilot's games, in any game: how they were won, drawn, lost and forfeited, and
 * its score, place and points. */
#pragma once

#include "contest/estimate.h"
#include "contest/match.h"
#include "contest/repeats.h"

/* A pilot wins if it is first alone, and draws if it shares the first place. */
typedef enum { VERDICT_WON, VERDICT_DRAWN, VERDICT_LOST, VERDICTS } Verdict;

/* The bare result of some comparisons, each with one rival in one heat. Starts as {0}. */
typedef struct {
    long games, wins;
    long halves; /* a win is two half points, and a tie is one */
} Points;

/* Counts a comparison of two values of match_merit(). */
static inline void points_add(Points *points, int merit, int rival_merit)
{
    points->games++;
    points->wins += merit > rival_merit;
    points->halves += (merit > rival_merit) + (merit >= rival_merit);
}

/* Returns the share of the points, from 0 to 1. */
double points_share(Points points);

/* Returns the verdict of a heat, from a pilot's comparisons with all its rivals there. */
Verdict points_verdict(Points heat);

/* A pilot's comparisons in one heat go together. This returns how many times more their sum varies
 * than it would if they did not, among equal pilots: (n^2 - 1) / 12 against (n - 1) / 4. */
static inline double heat_design_effect(double heat_size)
{
    return (heat_size + 1) / 3;
}

/* Returns the game's points that a merit stands for. A forfeit has none. */
static inline int merit_points(int merit)
{
    return int_max(0, merit);
}

/* Starts as {0}. */
typedef struct {
    long games;
    long verdicts[VERDICTS];
    long endings[VERDICTS][CONTEST_MAX_ENDINGS];
    Points compared; /* with every rival in every game */
    Sample points;   /* of merit_points() */
    int best;        /* the most of those in one game */

    /* The games of a seed are much alike, so each seed is one observation. */
    long seeds;
    uint64_t seed;                /* the seed of the latest game */
    long seed_games, seed_halves; /* the comparisons of that seed so far, and their half points */
    /* Sums over all seeds of products of comparisons (g) and half points (h). */
    double sum_gg, sum_gh, sum_hh;
    Redundancy redundancy;
} Tally;

/* Counts a game for the pilot in the seat. `earlier` is how many identical games came before it.
 * The games of one seed must be added one after another. */
void tally_add(Tally *tally, const ContestResult *result, int seat, long earlier);

/* Like tally_add(), from the pilot's merit and its comparisons in a heat. No ending is counted. */
void tally_add_heat(Tally *tally, uint64_t seed, int merit, Points heat, long earlier);

/* Returns the share of its comparisons that the pilot won, from 0 to 1, with a tie as half. */
double tally_score(const Tally *tally);

/* Returns the 95% confidence interval of tally_score(). */
Interval tally_interval(const Tally *tally);

/* Returns the mean place, from 1. Pilots that tie have the mean of the places that they fill. */
double tally_place(const Tally *tally);

/* Returns the mean points. The interval is NAN unless each game had a seed of its own. */
Estimate tally_points(const Tally *tally);

/* Writes a sentence that says how many of so many games were repeats, if any were. */
void redundancy_write(Redundancy redundancy, long games, Buffer *out);

/* Writes how the games with that verdict ended, such as "catch 7, wall 2". */
void tally_write_endings(const Tally *tally, const EndingKind *endings, Verdict verdict,
                         Buffer *out);

#define ELO_PER_LOGIT 173.7177927613 /* 400 / ln 10 */

/* Returns the share of the points that a pilot with a lead of so many Elo is expected to
 * take. */
static inline double elo_score(double lead)
{
    return 1 / (1 + exp(-lead / ELO_PER_LOGIT));
}

/* Past the first ten messages, only a new cause gets a group of its own. */
enum { FORFEITS_MAX_MESSAGES = 10, FORFEITS_MAX_GROUPS = FORFEITS_MAX_MESSAGES + FORFEIT_CAUSES };

/* A pilot's forfeits are counted in groups that have the same cause and message. */
typedef struct {
    ForfeitCause cause;
    long count;
    uint64_t seed; /* `seed`, `tick` and `why` are those of the group's first forfeit */
    int tick;
    Error why;
} ForfeitGroup;

/* What a pilot program did wrong in its games. Starts as {0}. */
typedef struct {
    long forfeits;
    ForfeitGroup groups[FORFEITS_MAX_GROUPS];
    int group_count;
    long strays;         /* the games in which it wrote a stray line */
    uint64_t stray_seed; /* this and `stray` are of the first */
    Stray stray;
} Faults;

/* Counts the seat's forfeit and stray line, if it had any. */
void faults_add(Faults *faults, const ContestResult *result, int seat);

/* Whether the conduct holds a forfeit that would begin a new group. */
bool faults_forfeit_is_new(const Faults *faults, const Conduct *conduct);

long faults_with_cause(const Faults *faults, ForfeitCause cause);

/* These write each group of forfeits, or the first stray line, headed by the pilot's name `who`. */
void faults_write_forfeits(const Faults *faults, const char *who, Buffer *out);
void faults_write_strays(const Faults *faults, const char *who, Buffer *out);

#define FAULTS_STRAYS_HEADING \
    "\nStray lines, which made the pilot's later answers come a question late:\n"

/* Adds the members `forfeits`, `causes` and `strays` to an open JSON object. */
void faults_write_json(const Faults *faults, Buffer *out);
