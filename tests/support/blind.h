/* The blind strategies: ways to play a mission without looking at the screen, such as pressing only
 * the target key. No mission may give them much. */
#pragma once

#include "games/campaign.h"

enum { BLIND_MAX_STRATEGIES = 8, BLIND_TEXT_SIZE = 64 };

/* Each strategy is tried at a few fixed rhythms, or on a coarse grid of throws. A sweep adds tries
 * whose rhythms and throws are drawn from its seed. */
typedef struct {
    int extra_tries; /* for each pattern of keys; a game of throws gets ten times as many */
    uint64_t seed;
    /* A try is given up once it cannot earn this many stars. With 1, all stars are found.
     * Pressing no key is always tried for one star, since no mission may solve itself. */
    int stars_sought;
} BlindSweep;

/* How one strategy did. */
typedef struct {
    const char *strategy;
    int tries;
    int successes;                  /* the tries that earned the stars that were sought */
    StarSet stars;                  /* of the best of those */
    int ticks;                      /* which that try took */
    char best_try[BLIND_TEXT_SIZE]; /* such as "target, every 0.5 s" */
} BlindResult;

/* Plays every strategy that the mission's game has the keys for, and returns how many there are, or
 * 0 on failure. */
int blind_play(const Mission *mission, BlindSweep sweep, BlindResult results[BLIND_MAX_STRATEGIES],
               Error *error);

/* Returns the most stars that blind play may earn in the mission: any in the flight school, one in
 * the next two chapters, and none later, in a chapter that lies aside, or in one that the campaign
 * lacks. */
int blind_stars_allowed(const Campaign *campaign, const Mission *mission);
