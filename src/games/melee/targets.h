/* What a ball can reach, and how soon: for the pilots, and for a person's target key. */
#pragma once

#include "games/melee/state.h"

typedef struct {
    int seat; /* NO_SEAT for a fuel */
    Body body;
    double seconds; /* to get there, and what else speaks against it; infinite for no target */
} Target;

/* The least time in which one steady thrust brings a ball within `reach` of a target that keeps its
 * velocity. Walls and mines are ignored. */
double melee_seconds_to(Body body, Body target, double thrust, double reach);

/* `wary` also weighs who else is near each fuel, and knows of those about to grow. */
Target melee_best_fuel(const Melee *melee, int seat, bool wary);

Target melee_best_prey(const Melee *melee, int seat);

/* The hunter that could be here soonest. */
Target melee_worst_hunter(const Melee *melee, int seat);
