/* The strongest built-in pilot, `ace`. It races for a majority of the fuel, clears the rest so that
 * the mines go, and hunts. */
#pragma once

#include "games/duel/ace/route.h"
#include "games/pilot.h"

typedef struct {
    Route route;
    Rng rng;
    int early_hunt_ticks;              /* spent hunting while there was still fuel */
    int fuel_left;                     /* when it last looked */
    int unchanged_ticks;               /* since that changed */
    int plans;                         /* made for the race, since then */
    Vec wish;                          /* while it has no route */
    int planned_at;                    /* the tick of the last plan for the race */
    Vec their_vel, their_acceleration; /* the opponent's, then */
} Ace;

extern const BuiltinPilot DUEL_ACE;
