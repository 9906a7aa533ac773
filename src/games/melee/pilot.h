/* Melee's one built-in pilot, which flies each ball at that ball's Difficulty, and the choice of
 * targets that the pilot shares with a person's target key. */
#pragma once

#include "games/melee/state.h"
#include "games/pilot.h"

/* A ball or a fuel that one ball may go for, or flee from. */
typedef struct {
    int seat; /* NO_SEAT for a fuel */
    Body body;
    /* The time to reach the target, plus any penalties; INFINITY if there is no target. */
    double seconds;
} Target;

/* Returns the least time in which one steady thrust brings a ball within `reach` of a target that
 * keeps its velocity. Walls and mines are ignored. */
double melee_seconds_to(Body body, Body target, double thrust, double reach);

/* With `wary`, the choice also weighs the other balls near each fuel, and includes fuel that is
 * about to appear. */
Target melee_best_fuel(const Melee *melee, int seat, bool wary);

Target melee_best_prey(const Melee *melee, int seat);

/* Returns the hunter that could reach the seat's ball soonest. */
Target melee_worst_hunter(const Melee *melee, int seat);

extern const BuiltinPilot MELEE_PILOT;
