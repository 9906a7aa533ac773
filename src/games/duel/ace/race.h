/* Plans the race for fuel. A rough model ranks the orders in which to take the fuel, a beam search
 * turns the best orders into real routes, and the best route is annealed. */
#pragma once

#include "games/duel/ace/forecast.h"
#include "games/duel/ace/route.h"
#include "games/duel/rules.h"

/* The number of best orders that are kept. */
enum { MAX_FUEL_ORDERS = 16 };

typedef struct {
    int targets[ROUTE_LEGS];
    int count;
    double seconds[ROUTE_LEGS]; /* the time from now until each target is reached */
    double cost;                /* the total seconds, plus the forecast's penalties */
} FuelOrder;

/* Fills `best` with up to MAX_FUEL_ORDERS ways to take `need` fuel, the best first, and returns
 * their number. `opponent` is NULL if nobody else wants the fuel. */
int fuel_order_rank(const FuelMap *map, const Opponent *opponent, Body body, int need,
                    FuelOrder *best);

/* How much work a plan may take. Work is counted and never timed, so a plan is the same on every
 * machine. */
typedef struct {
    int first_order; /* the rank of the first order to build a route for */
    int orders;
    int trials;              /* annealing steps for the best new route */
    int final_trials;        /* annealing steps for the better of the new route and the old one */
    int horizon;             /* the most fuel to plan for */
    bool considers_opponent; /* the plan takes the opponent into account */
} PlanEffort;

/* Plans a new route, replaces `route` if the new one is better, and anneals the result. */
void race_plan(const Duel *duel, int side, PlanEffort effort, Rng *rng, Route *route);

/* Handles a dead heat: an opponent that is level with us on the way to a fuel, such as one that
 * copies our thrust. Any route but the quickest would lose that fuel, and then be caught. So this
 * replaces the route with one burn at the fuel or, if that would be too fast to survive, with a
 * tick of braking. Call it every tick. Returns whether it replaced the route. */
bool dead_heat_plan(const Duel *duel, int side, Route *route);
