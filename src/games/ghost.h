/* A ghost: the track of an earlier run, which flies beside a player who races it. The daily's
 * medals, a player's best run and an entry on an arcade's board are all ghosts. */
#pragma once

#include "engine/vec.h"
#include "games/setup.h"
#include "text/buffer.h"

enum { GHOST_MAX_SPLITS = 64 };

/* A zeroed Ghost is empty, and stands for no run. */
typedef struct {
    int ticks;        /* the length of the run */
    Buffer positions; /* a Vec for each tick */
    int split_count;
    int splits[GHOST_MAX_SPLITS]; /* the tick at which each checkpoint was passed */
    Buffer spendings;             /* an int for each throw or shot: the tick that it was made in */
} Ghost;

typedef struct DailyCourse DailyCourse; /* see games/course.h */

/* The optional part of a game that lets its first seat play against the runs of others, in a daily
 * or a score challenge. */
typedef struct {
    const DailyCourse *courses;
    int (*checkpoints)(const void *state); /* how many have been passed */
    /* Fills in what the state shows of the setup that its round began from: the rule set, the seed,
     * the series and a voyage's choices. A game that is scored on maps also gives its map, as
     * `setup->map` if that is built in, and otherwise as a file in `map`. */
    void (*recall)(const void *state, Setup *setup, Buffer *map);
    /* The rest is optional. */
    int (*spent)(const void *state); /* the throws or shots so far */
    /* For a game whose clock stands still between throws: the ticks since the last one was made, or
     * -1 if it is over. */
    int (*turn_ticks)(const void *state);
    Vec (*mark)(const void *state); /* where a ghost shows, if not at the game's `position` */
} GameTimeTrial;

/* Frees what the ghost holds, and leaves it empty. */
void ghost_free(Ghost *ghost);

/* Adds one tick, after which the ghost is at `at` and has passed that many checkpoints. */
void ghost_track(Ghost *ghost, Vec at, int checkpoints);

/* Says how many throws or shots the ghost has made, up to its latest tick. */
void ghost_spend(Ghost *ghost, int total);

/* Returns how many throws or shots the ghost had made after that many ticks. */
int ghost_spent_by(const Ghost *ghost, int tick);

/* Returns the tick of the ghost's throw or shot of that number, from 1. If it made fewer, returns
 * the tick after its last. */
int ghost_tick_of_spending(const Ghost *ghost, int number);

/* Returns the ghost's position after that many ticks. After its run, the ghost stays at the
 * finish. */
Vec ghost_position(const Ghost *ghost, int tick);
