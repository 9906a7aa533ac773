/* Who plays whom in a tournament, and in which seats. Games go seed by seed, and in each seed of a
 * round robin every pilot has every seat equally often. */
#pragma once

#include "games/game.h"

enum { TOURNAMENT_MIN_PILOTS = 2, TOURNAMENT_MAX_PILOTS = 256, TOURNAMENT_MAX_SEEDS = 100000000 };

enum { PAIR_SEATS = 2 };

/* The format follows from the most pilots that the game can seat. */
typedef enum {
    FORMAT_SOLO,  /* each pilot flies each seed alone */
    FORMAT_PAIRS, /* each pair plays each seed from both sides */
    /* For each seed the pilots stand in a ring, in an order that comes from the seed and their
     * numbers, and each run of neighbours plays one game. A pilot that comes or goes changes only
     * the games round its place in the ring. */
    FORMAT_RING,
    FORMATS
} ContestFormat;

typedef struct {
    int count; /* of pilots */
    /* Only the games that have the first pilot are played. FORMAT_SOLO takes no notice of this. */
    bool gauntlet;
    uint64_t seed; /* the first seed */
    long seeds;
    const Game *game;
    int seats; /* of one game; no more than `count` */
    /* Each pilot's number in the results file. No two are alike. Only FORMAT_RING reads them. */
    int numbers[TOURNAMENT_MAX_PILOTS];
} Schedule;

typedef struct {
    int pilots[MAX_SEATS]; /* one for each of the schedule's seats */
    uint64_t seed;
} Pairing;

ContestFormat schedule_format(const Schedule *schedule);

/* Returns the seats that a game has unless the organiser says otherwise. */
static inline int schedule_usual_seats(const Game *game, int pilots)
{
    return int_min(pilots, game->contest->max_seats);
}

int schedule_games_per_seed(const Schedule *schedule);
long schedule_games(const Schedule *schedule);
Pairing schedule_pairing(const Schedule *schedule, long index);

/* Returns the place of a game in the schedule, or -1 if it has none. A pilot may be -1. */
long schedule_index(const Schedule *schedule, Pairing pairing);
