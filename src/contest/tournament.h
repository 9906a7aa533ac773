/* What a tournament's games add up to, whether they are being played or read from a file. */
#pragma once

#include "contest/forfeits.h"
#include "contest/schedule.h"
#include "contest/sprt.h"
#include "contest/tally.h"

/* Of each pilot's half points in a seed, over the seeds whose games are all in. */
typedef struct {
    long seeds;
    long long halves[TOURNAMENT_MAX_PILOTS];
    long long products[TOURNAMENT_MAX_PILOTS][TOURNAMENT_MAX_PILOTS];
    long outcomes[SPRT_OUTCOMES]; /* of the first pilot, if there are only two */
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

/* The games of a seed must come together. */
void tournament_add(Tournament *tournament, Pairing pairing, const Result *result);

/* Whether all games are in, or the test has its verdict. */
bool tournament_is_complete(const Tournament *tournament);

/* The first pilot that has had games and started in none; -1 if there is no such pilot. */
int tournament_non_starter(const Tournament *tournament);
