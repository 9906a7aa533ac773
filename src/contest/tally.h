/* Statistics of one pilot's games: how they were won, drawn, lost and forfeited, and the score
 * with its confidence interval. */
#pragma once

#include "contest/match.h"
#include "contest/repeats.h"

#include <math.h>

#define NORMAL_975 1.959964 /* the point of the normal distribution that gives a 95% interval */

typedef enum { VERDICT_WON, VERDICT_DRAWN, VERDICT_LOST, VERDICTS } Verdict;

/* The bare result of some games. Starts as {0}. */
typedef struct {
    long games, wins;
    long halves; /* a win is two half points, and a draw is one */
} Points;

void points_add(Points *points, const ContestResult *result, int seat);

/* Returns the share of the points, from 0 to 1. */
double points_share(Points points);

/* Starts as {0}. */
typedef struct {
    long games;
    long verdicts[VERDICTS];
    long endings[VERDICTS][CONTEST_MAX_ENDINGS];

    /* The games of a seed are near mirror images, so each seed is one observation. */
    long seeds;
    uint64_t seed;                /* the seed of the latest game */
    long seed_games, seed_halves; /* of that seed so far; a win is two half points */
    /* Sums over all seeds of products of games (g) and half points (h). */
    double sum_gg, sum_gh, sum_hh;
    Redundancy redundancy;
} Tally;

typedef struct {
    double low, high;
} Interval;

/* Counts a game for the pilot in the seat. `earlier` is how many identical games came before it.
 * The games of one seed must be added one after another. */
void tally_add(Tally *tally, const ContestResult *result, int seat, long earlier);

/* Returns the pilot's share of the points, from 0 to 1, with a draw as half a win. */
double tally_score(const Tally *tally);

/* Returns the 95% confidence interval of tally_score(). */
Interval tally_interval(const Tally *tally);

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
    "\nStray lines, which made the pilot's later answers come a tick late:\n"

/* Adds the members `forfeits`, `causes` and `strays` to an open JSON object. */
void faults_write_json(const Faults *faults, Buffer *out);
