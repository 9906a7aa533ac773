/* Melee's built-in pilot, which flies each ball at that ball's Difficulty, and how it judges
 * targets and dangers. */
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

/* The cue to ram shows this much early, which is the least that a person takes to answer it. */
enum { MELEE_RAM_CUE_TICKS = 15 };

/* Whether a boost that starts after the delay, with both balls coasting until then, would catch a
 * crown that the seat's ball cannot catch otherwise. */
bool melee_ram_would_land(const Melee *melee, int seat, int delay_ticks);

extern const BuiltinPilot MELEE_PILOT;

/* The same pilot at the Difficulty of each rule set, whichever the ball has. */
extern const BuiltinPilot MELEE_FIXED_PILOTS[DIFFICULTY_HARD + 1];
