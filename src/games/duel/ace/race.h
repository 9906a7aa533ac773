/* Planning the race for fuel: rough orders become real routes, and the best is polished. */
#pragma once

#include "games/duel/ace/fuel_order.h"

/* How hard to think. Work is counted, never timed, so a plan is the same on every machine. */
typedef struct {
    int first_order; /* orders are tried from this rank on */
    int orders;
    int trials;          /* of annealing, for the best new route */
    int final_trials;    /* and for the winner */
    int horizon;         /* the most fuel to plan for */
    bool minds_opponent; /* reckons with the opponent */
} Effort;

/* Replaces the route if it finds a better one. */
void race_plan(const Duel *duel, int side, Effort effort, Rng *rng, Route *route);
