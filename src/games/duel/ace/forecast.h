/* Estimates when the opponent takes each fuel that we want, and turns that into a penalty for
 * arriving late.
 *
 * The forecast follows every likely order in which the opponent may take the fuel. Given a plan of
 * ours, the opponent skips any fuel that we take first, and a path ends at the first planned fuel
 * that the opponent reaches before us. So the chances along a plan add up to the chance of losing
 * the race with that plan. */
#pragma once

#include "games/duel/ace/route.h"
#include "games/duel/rules.h"

enum { MAX_FUEL_TARGETS = 9 }; /* every order is tried, so more costs far more CPU */

/* A FuelMap holds the fuel that a plan considers, called targets, and a rough model of the time
 * from each to the next. The model is quick enough to try every order. */
typedef struct {
    Space space;
    Vec at[MAX_FUEL_TARGETS];
    int count;
    Vec heading[MAX_FUEL_TARGETS][MAX_FUEL_TARGETS];
    double length[MAX_FUEL_TARGETS][MAX_FUEL_TARGETS];
    double detour[MAX_FUEL_TARGETS][MAX_FUEL_TARGETS]; /* the seconds lost to mines on the way */
} FuelMap;

/* A ball's arrival at a target. */
typedef struct {
    int target;
    Vec heading;
    double speed;
    double seconds; /* the duration of the leg that ends here */
} Arrival;

/* Returns how many more fuel the side needs for a lead that cannot be lost, but at most the fuel
 * that is left. */
int fuel_needed_to_win(const Duel *duel, int side);

/* Maps the fuel nearest to `from`. The map points into the duel, which must outlive it. */
void fuel_map_start(FuelMap *map, const Duel *duel, Vec from);

/* Returns the index of the target at that place, or -1. */
int fuel_map_find(const FuelMap *map, Vec place);

/* These estimate the arrival at a target, from a ball's current motion or from an earlier
 * arrival. */
Arrival fuel_map_first_leg(const FuelMap *map, Body body, int target);
Arrival fuel_map_next_leg(const FuelMap *map, Arrival from, int target);

/* How likely one fuel is to be the opponent's next, and when the opponent would get there, judged
 * from the opponent's position, velocity and thrust. */
typedef struct {
    double soonest; /* the seconds of one straight burn, which no route can beat */
    double seconds; /* the time that the opponent is likely to take */
    Arrival arrival;
    double odds; /* the odds that the opponent goes there next, relative to the other fuel */
    /* The chance that the opponent is on that straight burn, and keeps to it at any risk. */
    double lunge;
    double ours; /* the seconds that we would take if we went there first */
} Intent;

enum { FORECAST_STEPS = 32 }; /* the arrival times for which each fuel's risk is tabulated */

#define FORECAST_SOON_SECONDS 2.2 /* later gains of the opponent are too uncertain to count */

/* What we know of the opponent, whatever we plan. */
typedef struct {
    const FuelMap *map;
    int need; /* the number of fuel that the opponent needs to win the race */
    Intent intents[MAX_FUEL_TARGETS];
    /* onward[a][b][c] is the seconds of the leg from fuel b to fuel c, having come from fuel a. If
     * a equals b, the opponent comes from its current position. */
    double onward[MAX_FUEL_TARGETS][MAX_FUEL_TARGETS][MAX_FUEL_TARGETS];
} Opponent;

/* The seconds until we plan to reach each fuel; INFINITY for a fuel that is not in the plan. */
typedef struct {
    double seconds[MAX_FUEL_TARGETS];
} Timetable;

static inline Timetable timetable_empty(void)
{
    Timetable plan;
    for (int i = 0; i < MAX_FUEL_TARGETS; i++)
        plan.seconds[i] = INFINITY;
    return plan;
}

/* The chance that the opponent takes one more fuel within FORECAST_SOON_SECONDS, and the mean time
 * at which it does. */
typedef struct {
    double chance, seconds;
} Gain;

typedef struct {
    const Opponent *opponent;
    double risk[MAX_FUEL_TARGETS][FORECAST_STEPS]; /* our penalty for arriving at each step */
    Gain gains[ROUTE_LEGS]; /* for the opponent's next fuel, the one after that, and so on */
} Forecast;

/* Fills in `opponent`. The map must outlive `opponent`, and `opponent` must outlive the forecasts
 * made from it. */
void forecast_observe(Opponent *opponent, const FuelMap *map, const Duel *duel, int side);

/* With a NULL plan, the forecast assumes that we take no fuel. With a plan, only the planned fuel
 * gets a risk. */
void forecast_make(Forecast *forecast, const Opponent *opponent, const Timetable *plan);

/* Returns the penalty, in seconds, for arriving at a target after `seconds`. */
double forecast_risk(const Forecast *forecast, int target, double seconds);
