/* The totals of a tournament's games, whether they are being played or read from a file.
 *
 * A heat is a set of results that are compared with each other by match_merit(): one game, or all
 * the games of a seed where each pilot flies alone. The totals are made of heats. */
#pragma once

#include "contest/schedule.h"
#include "contest/sprt.h"
#include "contest/tally.h"

/* The sequential test gives up once its games have been played so often each, on average. */
enum { TOURNAMENT_MAX_REPEATS = 20 };

/* One pilot's result in one game. */
typedef struct {
    int pilot;
    int merit;
    uint64_t identity; /* of the game and its seating; 0 if it is like no other */
} Finish;

/* The games of one seed so far, seat by seat. Each run of `heat_size` finishes is a heat. */
typedef struct {
    uint64_t seed;
    Finish *finishes;
    int count;
    int counted; /* the first so many are in the totals */
} SeedGames;

/* All that a tournament knows of one pilot. */
typedef struct {
    Tally total;
    long by_seat[MAX_SEATS][VERDICTS];
    Points against[TOURNAMENT_MAX_PILOTS];
    Redundancy repeats_against[TOURNAMENT_MAX_PILOTS];
    /* These are of all its games, even those of a seed that does not count yet. */
    long played;
    Faults faults;
    Thinking thinking;
} PilotTotals;

typedef struct {
    Schedule schedule;
    const Pilot *pilots;
    const Sprt *sprt; /* NULL for none */
    int heat_size;

    long played;
    long counted;     /* the games that are in the totals */
    long whole_seeds; /* those whose games have all been played */
    PilotTotals *of;  /* one for each pilot */
    Repeats repeats;
    Redundancy redundancy;

    SeedGames *seeds; /* in rising order */
    long seed_count;
    Buffer seed_store; /* holds `seeds` */
    bool failed;       /* memory ran out, and a game was lost */

    /* For the sequential test: how many seeds gave the first pilot each number of quarters of the
     * points. */
    long outcomes[SPRT_OUTCOMES];
    SprtVerdict verdict;
} Tournament;

/* The schedule names the game. The pilots and the test must outlive the tournament, and a test
 * needs SPRT_PILOTS pilots. Free the tournament even if this fails. */
bool tournament_start(Tournament *tournament, Schedule schedule, const Pilot *pilots,
                      const Sprt *sprt, Error *error);
void tournament_free(Tournament *tournament);

/* Adds a game, which must not have been added before. In FORMAT_PAIRS it counts at once. In the
 * others it counts when its seed is whole, since until then some have had the better seats, or a
 * seed that the rest have not flown. */
void tournament_add(Tournament *tournament, Pairing pairing, const ContestResult *result);

/* Returns by how many points one pilot leads another, seed by seed. Only for FORMAT_SOLO. */
Sample tournament_lead(const Tournament *tournament, int pilot, int other);

/* Returns the state of the sequential test, which the tournament must have. */
SprtState tournament_test(const Tournament *tournament);

/* Whether the sequential test has its verdict, or has given up. */
bool tournament_test_is_over(const Tournament *tournament);

/* Whether all games have been played, or the sequential test is over. */
bool tournament_is_complete(const Tournament *tournament);

/* Fails, with their names, if any pilots failed to start in every one of their games. */
bool tournament_check_starts(const Tournament *tournament, Error *error);
