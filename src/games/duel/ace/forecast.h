/* How likely each fuel is to be gone by the time that we get there.
 *
 * The opponent is followed down every likely order of the fuel. Given a plan of ours, it finds gone
 * what we take first, and a path ends at the first fuel of ours to which it beats us. So the
 * chances along a plan add up to that of losing the race with it. */
#pragma once

#include "games/duel/ace/intent.h"

enum { FORECAST_STEPS = 32 };

#define FORECAST_SOON_SECONDS 2.2

/* What holds whatever we plan. */
typedef struct {
    const FuelMap *map;
    int need; /* the fuel that wins it the race */
    Intent intents[FUEL_MAP_TARGETS];
    /* The seconds of the leg from the second fuel to the third, having come from the first; or, if
     * those two are the same, from where it is now. */
    double onward[FUEL_MAP_TARGETS][FUEL_MAP_TARGETS][FUEL_MAP_TARGETS];
} Opponent;

/* When we mean to be at each fuel, in seconds; infinite for the rest. */
typedef struct {
    double seconds[FUEL_MAP_TARGETS];
} Timetable;

static inline Timetable timetable_empty(void)
{
    Timetable plan;
    for (int i = 0; i < FUEL_MAP_TARGETS; i++)
        plan.seconds[i] = INFINITY;
    return plan;
}

/* That the opponent takes one more fuel within FORECAST_SOON_SECONDS. */
typedef struct {
    double chance, seconds;
} Gain;

typedef struct {
    const Opponent *opponent;
    double risk[FUEL_MAP_TARGETS][FORECAST_STEPS];
    Gain gains[ROUTE_LEGS]; /* its next, the one after, and so on */
} Forecast;

/* The map must outlive it, as it must its forecasts. */
void forecast_observe(Opponent *opponent, const FuelMap *map, const Duel *duel, int side);

/* With no plan, it is left alone with the fuel. With one, only our own fuel has a risk. */
void forecast_make(Forecast *forecast, const Opponent *opponent, const Timetable *plan);

/* The penalty, in seconds, for arriving at a fuel at that time. */
double forecast_risk(const Forecast *forecast, int target, double seconds);
