/* The track of a run against the clock, to race against. */
#pragma once

#include "engine/vec.h"

/* A point every tenth of a second, for five minutes. Between two, a ball strays from the straight
 * line by a hundredth of a cell. */
enum { GHOST_POINT_TICKS = 10, GHOST_MAX_POINTS = 3002, GHOST_MAX_SPLITS = 64 };

typedef struct {
    int ticks; /* 0 for no run */
    int split_count;
    int splits[GHOST_MAX_SPLITS]; /* the tick at which each checkpoint was passed */
    Vec points[GHOST_MAX_POINTS];
} Ghost;

/* The optional part of a game that lets one seat race it against the clock. */
typedef struct {
    int (*checkpoints)(const void *state); /* passed so far */
    /* Flies a good run from the start. It is the same on every machine. */
    void (*plan)(const void *state, Ghost *ghost);
} GameTimeTrial;

void ghost_start(Ghost *ghost, Vec at);

/* Call after every tick. */
void ghost_track(Ghost *ghost, Vec at, int checkpoints);

/* It stays where it has finished. */
Vec ghost_position(const Ghost *ghost, double tick);
