/* The fuel that a plan considers, and a rough model of the time from one to the next that is quick
 * enough to try every order. */
#pragma once

#include "games/duel/ace/route.h"
#include "games/duel/rules.h"

enum { FUEL_MAP_TARGETS = 9 };

typedef struct {
    Space space;
    Vec at[FUEL_MAP_TARGETS];
    int count;
    Vec heading[FUEL_MAP_TARGETS][FUEL_MAP_TARGETS];
    double length[FUEL_MAP_TARGETS][FUEL_MAP_TARGETS];
    double detour[FUEL_MAP_TARGETS][FUEL_MAP_TARGETS]; /* in seconds, for the mines on the way */
} FuelMap;

/* A ball's arrival at one of them. */
typedef struct {
    int target;
    Vec heading;
    double speed;
    double seconds; /* that the last leg took */
} Arrival;

/* How many more fuel give the side a lead that cannot be lost, as far as there are any. */
int fuel_map_need(const Duel *duel, int side);

/* Of the fuel that is nearest to `from`. It points into the duel. */
void fuel_map_start(FuelMap *map, const Duel *duel, Vec from);

/* The target at that place, or -1. */
int fuel_map_find(const FuelMap *map, Vec place);

Arrival fuel_map_first_leg(const FuelMap *map, Body body, int target);
Arrival fuel_map_next_leg(const FuelMap *map, Arrival from, int target);
