/* Finds games that repeat an earlier one. On an arena that no seed changes, two pilots that draw no
 * random numbers play the same game every time, and however often they do, it is one piece of
 * evidence. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    long count; /* 0 in an empty slot */
} RepeatSlot;

/* A hash table of the games so far. Starts as {0}. */
typedef struct {
    RepeatSlot *slots;
    size_t capacity, used;
} Repeats;

/* Counts a game, and returns how many with that key came before it. Without memory it returns 1, so
 * that the evidence is understated and never overstated. */
long repeats_add(Repeats *repeats, uint64_t key);

void repeats_free(Repeats *repeats);

/* How far a set of games repeats itself. Starts as {0}. */
typedef struct {
    long games; /* that repeat an earlier one */
    long pairs; /* of games that are the same as each other */
} Redundancy;

static inline void redundancy_add(Redundancy *redundancy, long earlier)
{
    redundancy->games += earlier > 0;
    redundancy->pairs += earlier;
}

/* Returns how many of so many games make one piece of evidence: the mean, over the games, of how
 * often each was played. This is Kish's design effect. */
static inline double redundancy_factor(Redundancy redundancy, long games)
{
    return games > 0 ? 1 + 2 * (double)redundancy.pairs / (double)games : 1;
}
