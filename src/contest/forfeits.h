/* One pilot's forfeits over many games, with those that say the same counted together. */
#pragma once

#include "contest/match.h"

/* Past the first ten messages, only a new cause gets a group of its own. */
enum { FORFEITS_MESSAGES = 10, FORFEITS_GROUPS = FORFEITS_MESSAGES + FORFEIT_CAUSES };

typedef struct {
    ForfeitCause cause;
    long count;
    uint64_t seed; /* of the first, as are the next two */
    int tick;
    Error why;
} ForfeitGroup;

/* Starts as {0}. */
typedef struct {
    ForfeitGroup groups[FORFEITS_GROUPS];
    int group_count;
    long count;
} Forfeits;

/* Counts the seat's forfeit, if there was one. */
void forfeits_add(Forfeits *forfeits, const Result *result, int seat);

/* Whether that is a forfeit that would begin a group. */
bool forfeits_is_new(const Forfeits *forfeits, const Conduct *conduct);

long forfeits_with_cause(const Forfeits *forfeits, ForfeitCause cause);

/* A line for each group. */
void forfeits_write(const Forfeits *forfeits, const char *who, Buffer *out);
void forfeits_write_json(const Forfeits *forfeits, Buffer *out);
