/* A tournament's schedule, and the totals of its games, whether they are being played or read
 * from a file. */
#pragma once

#include "contest/sprt.h"
#include "contest/tally.h"

enum { TOURNAMENT_MAX_PILOTS = 256, TOURNAMENT_MAX_SEEDS = 100000000 };

/* The sequential test gives up once its games have been played so often each, on average. */
enum { TOURNAMENT_MAX_REPEATS = 20 };

/* The schedule says who plays whom. Each pair plays every seed from both sides, and games go
 * seed by seed, so that a tournament that is cut short is still fair. */
typedef struct {
    int count;     /* of pilots */
    bool gauntlet; /* the first pilot plays each of the others; if false, all play all */
    uint64_t seed; /* the first seed */
    long seeds;
} Schedule;

typedef struct {
    int pilots[MAX_SEATS];
    uint64_t seed;
} Pairing;

int schedule_games_per_seed(const Schedule *schedule);
long schedule_games(const Schedule *schedule);
Pairing schedule_pairing(const Schedule *schedule, long index);

/* Returns the place of a game in the schedule, or -1 if it has none. */
long schedule_index(const Schedule *schedule, Pairing pairing);

/* All that a tournament knows of one pilot. */
typedef struct {
    Tally total;
    Points sides[CONTEST_SEATS];
    Points against[TOURNAMENT_MAX_PILOTS];
    Redundancy repeats_against[TOURNAMENT_MAX_PILOTS];
    Faults faults;
    Thinking thinking;
    /* Sums over the whole seeds: of its half points in a seed, and of those times each pilot's. */
    long long halves, products[TOURNAMENT_MAX_PILOTS];
} PilotTotals;

typedef struct {
    Schedule schedule;
    const Pilot *pilots;
    const Sprt *sprt; /* NULL for none */

    long played;
    long whole_seeds; /* those whose games have all been played */
    PilotTotals *of;  /* one for each pilot */
    Repeats repeats;
    Redundancy redundancy;

    /* For the sequential test: how many seeds gave the first pilot each number of half points. */
    long outcomes[SPRT_OUTCOMES];
    SprtVerdict verdict;

    uint64_t seed; /* of the latest game */
    int seed_games;
} Tournament;

/* The pilots and the test must outlive the tournament. Free it even if this fails. */
bool tournament_start(Tournament *tournament, Schedule schedule, const Pilot *pilots,
                      const Sprt *sprt, Error *error);
void tournament_free(Tournament *tournament);

/* Counts a game. The games of one seed must be added one after another. */
void tournament_add(Tournament *tournament, Pairing pairing, const ContestResult *result);

/* Returns the state of the sequential test, which the tournament must have. */
SprtState tournament_test(const Tournament *tournament);

/* Whether the sequential test has its verdict, or has given up. */
bool tournament_test_is_over(const Tournament *tournament);

/* Whether all games have been played, or the sequential test is over. */
bool tournament_is_complete(const Tournament *tournament);

/* Fails, with their names, if any pilots failed to start in every one of their games. */
bool tournament_check_starts(const Tournament *tournament, Error *error);
