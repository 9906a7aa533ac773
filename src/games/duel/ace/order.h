/* In which order to take the fuel, by a rough model that is quick enough to try every order. */
#pragma once

#include "games/duel/ace/route.h"
#include "games/duel/rules.h"

enum { ORDER_STATIONS = 9, ORDER_BEST = 24 };

/* The fuel under consideration, and when the opponent is expected at each, in seconds. */
typedef struct {
    Vec at[ORDER_STATIONS];
    double deadline[ORDER_STATIONS];
    int count;
} Stations;

typedef struct {
    int stations[ROUTE_LEGS];
    int count;
    double cost;
} Sequence;

/* The nearest fuel, with no deadlines. */
void order_survey(Stations *stations, const Duel *duel, Vec from);

/* Sets the deadlines, for an opponent that wants `need` of the fuel. */
void order_expect(Stations *stations, const Space *space, Body opponent, int need);

/* The deadline that has `n` before it: 0 for a negative n, and infinite if there is none. */
double order_nth_deadline(const Stations *stations, int n);

/* The penalty, in seconds, for arriving at that time at a fuel with that deadline. */
double order_risk(double seconds, double deadline);

/* Fills `best` with up to ORDER_BEST ways to take `need` fuel, the best first; returns how many. */
int order_rank(const Stations *stations, const Space *space, Body body, int need, Sequence *best);

/* How many more fuel give the side a lead that cannot be lost, as far as there are any. */
int order_need(const Duel *duel, int side);
