/* How a pilot program has behaved in a game: its time to think, and why it forfeited. */
#pragma once

#include "text/error.h"

typedef enum {
    FORFEIT_NONE,
    FORFEIT_START,  /* it never said `ready` */
    FORFEIT_EXIT,   /* it ended in the middle of the game */
    FORFEIT_TIME,   /* over one answer */
    FORFEIT_BUDGET, /* over the whole game */
    FORFEIT_OUTPUT, /* it wrote something that is no answer */
    FORFEIT_CAUSES,
} ForfeitCause;

extern const char *const FORFEIT_NAMES[];

/* In whole microseconds, so that sums are the same in any order. */
typedef struct {
    long answers;
    long long total, longest;
} Thinking;

typedef struct {
    ForfeitCause forfeit;
    Error why;    /* what it did; the message is empty if it has not forfeited */
    bool surplus; /* it has answered more often than it was asked */
    Thinking thinking;
} Conduct;

extern const char CONDUCT_SURPLUS_WARNING[];

void thinking_add(Thinking *sum, Thinking more);

/* It must have answered. */
double thinking_mean_ms(const Thinking *thinking);
