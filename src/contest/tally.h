/* Statistics of one pilot's games: how they were won, drawn, lost and forfeited, and the score
 * with its confidence interval. */
#pragma once

#include "contest/match.h"

#include <math.h>

#define NORMAL_975 1.959964 /* the point of the normal distribution that gives a 95% interval */

typedef enum { VERDICT_WON, VERDICT_DRAWN, VERDICT_LOST, VERDICTS } Verdict;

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
} Tally;

typedef struct {
    double low, high;
} Interval;

/* Counts a game for the pilot in the seat. The games of one seed must be added one after
 * another. */
void tally_add(Tally *tally, const ContestResult *result, int seat);

/* Returns the pilot's share of the points, from 0 to 1, with a draw as half a win. */
double tally_score(const Tally *tally);

/* Returns the 95% confidence interval of tally_score(). */
Interval tally_interval(const Tally *tally);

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

/* Starts as {0}. */
typedef struct {
    ForfeitGroup groups[FORFEITS_MAX_GROUPS];
    int group_count;
    long count;
} Forfeits;

/* Counts the seat's forfeit, if there was one. */
void forfeits_add(Forfeits *forfeits, const ContestResult *result, int seat);

/* Whether the conduct holds a forfeit that would begin a new group. */
bool forfeits_is_new(const Forfeits *forfeits, const Conduct *conduct);

long forfeits_with_cause(const Forfeits *forfeits, ForfeitCause cause);

/* Writes each group as text, headed by the pilot's name `who`. */
void forfeits_write(const Forfeits *forfeits, const char *who, Buffer *out);

/* Adds the members `forfeits` and `causes` to an open JSON object. */
void forfeits_write_json(const Forfeits *forfeits, Buffer *out);
