/* Input that does its best to crash a guarded ball, for the guard's tests and its benchmark. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    STUNT_RANDOM,
    STUNT_WALL,
    STUNT_CORNER,
    STUNT_CREEP,
    STUNT_MINE,
    /* The seekers make no attempt to crash: they show how often the guard interferes. */
    STUNT_SEEK_FUEL,  /* with the game's own steering, which goes round mines */
    STUNT_SEEK_BLIND, /* in a straight line, and never slowing down */
    STUNTS,
} Stunt;

extern const char *const STUNT_NAMES[STUNTS];

typedef struct {
    bool crashed;
    long ticks;
    long changed; /* ticks in which the guard replaced the wish */
} Flight;

/* Flies one duel on the seed's arena against an idle ball. A fuel seeker's duel ends with the last
 * fuel. */
Flight daredevil_fly(Stunt stunt, uint64_t seed, bool guarded);
