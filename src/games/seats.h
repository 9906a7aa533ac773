/* Seats, sets of seats, and their commands. A seat is a player's place in a game, counted from
 * 0: one ball or ship, and one command in every tick. */
#pragma once

#include "engine/vec.h"

#include <stdbool.h>

enum { MAX_SEATS = 8, NO_SEAT = -1 };

/* A bit for each seat. */
typedef unsigned SeatSet;

static inline SeatSet seat_bit(int seat)
{
    return 1U << seat;
}

static inline bool seats_have(SeatSet seats, int seat)
{
    return seats & seat_bit(seat);
}

static inline int seats_count(SeatSet seats)
{
    int count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        count += seats_have(seats, seat);
    return count;
}

/* Returns the lowest seat in the set, or NO_SEAT if the set is empty. */
static inline int seats_first(SeatSet seats)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (seats_have(seats, seat))
            return seat;
    return NO_SEAT;
}

enum {
    BUTTON_AGAIN = 1,      /* once the game is over: start the next one */
    BUTTON_RESIGN = 2,     /* the seat's pilot is gone */
    BUTTON_FIRST_FREE = 4, /* a game numbers its own buttons from here */
    BUTTON_ALL = 0xffff,
};

/* What one seat does in one tick, which is the only input to a step. Assists act before the command
 * is made, so a replay holds exactly what was applied. */
typedef struct {
    Vec thrust;  /* a direction; a game may give it another meaning */
    double turn; /* -1 is clockwise at the full rate, 1 anticlockwise */
    int buttons;
} Command;
