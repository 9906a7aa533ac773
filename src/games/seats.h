/* Seat numbers, and sets of seats as bit masks. A seat is a player's place in a game, counted from
 * 0: one ball or ship, and one command in every tick. */
#pragma once

#include <stdbool.h>

enum { SEATS_MAX = 8, NO_SEAT = -1 };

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
    for (int seat = 0; seat < SEATS_MAX; seat++)
        count += seats_have(seats, seat);
    return count;
}

/* NO_SEAT if the set is empty. */
static inline int seats_first(SeatSet seats)
{
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (seats_have(seats, seat))
            return seat;
    return NO_SEAT;
}
