/* In which order to take the fuel, by the rough model. */
#pragma once

#include "games/duel/ace/forecast.h"

enum { FUEL_ORDER_BEST = 16 };

typedef struct {
    int targets[ROUTE_LEGS];
    int count;
    double seconds[ROUTE_LEGS]; /* from now, at each */
    double cost;                /* seconds, with the forecast's risks */
} Sequence;

/* Fills `best` with up to FUEL_ORDER_BEST ways to take `need` fuel, the best first; returns how
 * many. `opponent` is NULL if nobody else wants the fuel. */
int fuel_order_rank(const FuelMap *map, const Opponent *opponent, Body body, int need,
                    Sequence *best);

Timetable fuel_order_timetable(const Sequence *sequence);
