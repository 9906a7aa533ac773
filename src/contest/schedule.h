/* Who plays whom in a tournament. Each pair plays every seed from both sides, and games go seed by
 * seed, so that a tournament that is cut short is still fair. */
#pragma once

#include "games/contest.h"

enum { TOURNAMENT_MAX_PILOTS = 32, TOURNAMENT_MAX_SEEDS = 100000000 };

typedef struct {
    int count;     /* of pilots */
    bool gauntlet; /* the first plays each of the others; if not, all play all */
    uint64_t seed; /* the first */
    long seeds;
} Schedule;

typedef struct {
    int pilots[CONTEST_SEATS];
    uint64_t seed;
} Pairing;

int schedule_games_a_seed(const Schedule *schedule);
long schedule_games(const Schedule *schedule);
Pairing schedule_pairing(const Schedule *schedule, long index);
