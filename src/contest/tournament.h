/* A tournament's schedule, and the totals of its games, whether they are being played or read
 * from a file. */
#pragma once

#include "contest/sprt.h"
#include "contest/tally.h"

enum { TOURNAMENT_MAX_PILOTS = 32, TOURNAMENT_MAX_SEEDS = 100000000 };

/* The schedule says who plays whom. Each pair plays every seed from both sides, and games go
 * seed by seed, so that a tournament that is cut short is still fair. */
typedef struct {
    int count;     /* of pilots */
    bool gauntlet; /* the first pilot plays each of the others; if false, all play all */
    uint64_t seed; /* the first seed */
    long seeds;
} Schedule;

typedef struct {
    int pilots[CONTEST_SEATS];
    uint64_t seed;
} Pairing;

int schedule_games_per_seed(const Schedule *schedule);
long schedule_games(const Schedule *schedule);
Pairing schedule_pairing(const Schedule *schedule, long index);

/* Sums of each pilot's half points in a seed, and of their products, over the seeds whose games
 * have all been played. */
typedef struct {
    long seeds;
    long long halves[TOURNAMENT_MAX_PILOTS];
    long long products[TOURNAMENT_MAX_PILOTS][TOURNAMENT_MAX_PILOTS];
    /* With two pilots: how many seeds gave the first pilot each number of half points. */
    long outcomes[SPRT_OUTCOMES];
} SeedSums;

/* Set the first three members, and leave the rest zero. */
typedef struct {
    Schedule schedule;
    const Pilot *pilots;
    const Sprt *sprt; /* NULL for none */

    long played;
    Tally totals[TOURNAMENT_MAX_PILOTS];
    Tally pairs[TOURNAMENT_MAX_PILOTS][TOURNAMENT_MAX_PILOTS]; /* the row against the column */
    Forfeits forfeits[TOURNAMENT_MAX_PILOTS];
    Thinking thinking[TOURNAMENT_MAX_PILOTS];
    SeedSums sums;
    SprtVerdict verdict;

    uint64_t seed; /* of the latest game */
    int seed_games;
} Tournament;

/* Counts a game. The games of one seed must be added one after another. */
void tournament_add(Tournament *tournament, Pairing pairing, const ContestResult *result);

/* Whether all games have been played, or the sequential test has its verdict. */
bool tournament_is_complete(const Tournament *tournament);

/* Returns the first pilot that failed to start in every one of its games, or -1. */
int tournament_pilot_never_started(const Tournament *tournament);
