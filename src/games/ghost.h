/* A ghost: the track of an earlier run, which flies beside a player who races it. The daily's
 * medals, a player's best run and an entry on an arcade's board are all ghosts. */
#pragma once

#include "engine/vec.h"
#include "text/buffer.h"

enum { GHOST_MAX_SPLITS = 64 };

/* A zeroed Ghost is empty, and stands for no run. */
typedef struct {
    int ticks;        /* the length of the run */
    Buffer positions; /* a Vec for each tick */
    int split_count;
    int splits[GHOST_MAX_SPLITS]; /* the tick at which each checkpoint was passed */
} Ghost;

/* The optional part of a game that lets one seat race it against the clock. */
typedef struct {
    int (*checkpoints)(const void *state); /* how many have been passed */
    /* Records a good run from the start in an empty ghost. Every machine plans the same run. */
    void (*plan)(const void *state, Ghost *ghost);
} GameTimeTrial;

/* Frees the ghost's positions, and leaves it empty. */
void ghost_free(Ghost *ghost);

/* Adds one tick, after which the ghost is at `at` and has passed that many checkpoints. */
void ghost_track(Ghost *ghost, Vec at, int checkpoints);

/* Returns the ghost's position after that many ticks. After its run, the ghost stays at the
 * finish. */
Vec ghost_position(const Ghost *ghost, int tick);
