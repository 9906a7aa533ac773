/* The strongest built-in pilot, `ace`. It races for a majority of the fuel, clears the rest so that
 * the mines vanish, and then hunts. */
#pragma once

#include "games/duel/ace/route.h"
#include "games/pilot.h"

typedef struct {
    Route route;
    Rng rng;
    int early_hunt_ticks;              /* ticks spent hunting while there was still fuel */
    int fuel_left;                     /* the arena's fuel count in the previous tick */
    int unchanged_ticks;               /* ticks since the fuel count changed */
    int plans;                         /* plans made for the race since the fuel count changed */
    Vec wish;                          /* the thrust with which ace flees */
    int planned_at;                    /* the tick of the last plan for the race */
    Vec their_vel, their_acceleration; /* the opponent's motion at `planned_at` */
} Ace;

extern const BuiltinPilot DUEL_ACE;
