/* In which order to take the fuel, by a rough model that is quick enough to try every order. */
#pragma once

#include "games/duel/ace/route.h"
#include "games/duel/rules.h"

enum { FUEL_ORDER_TARGETS = 9, FUEL_ORDER_BEST = 24 };

/* The fuel under consideration, and when the opponent is expected at each, in seconds. */
typedef struct {
    Vec at[FUEL_ORDER_TARGETS];
    double deadline[FUEL_ORDER_TARGETS];
    int count;
} FuelTargets;

typedef struct {
    int targets[ROUTE_LEGS];
    int count;
    double cost;
} Sequence;

/* The nearest fuel, with no deadlines. */
void fuel_order_nearest(FuelTargets *targets, const Duel *duel, Vec from);

/* Sets the deadlines, for an opponent that wants `need` of the fuel. */
void fuel_order_expect(FuelTargets *targets, const Space *space, Body opponent, int need);

/* The deadline that has `n` before it: 0 for a negative n, and infinite if there is none. */
double fuel_order_nth_deadline(const FuelTargets *targets, int n);

/* The penalty, in seconds, for arriving at that time at a fuel with that deadline. */
double fuel_order_risk(double seconds, double deadline);

/* Fills `best` with up to FUEL_ORDER_BEST ways to take `need` fuel, the best first; returns how
 * many. */
int fuel_order_rank(const FuelTargets *targets, const Space *space, Body body, int need,
                    Sequence *best);

/* How many more fuel give the side a lead that cannot be lost, as far as there are any. */
int fuel_order_need(const Duel *duel, int side);
