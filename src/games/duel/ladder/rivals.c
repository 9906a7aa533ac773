#include "games/duel/ladder/rivals.h"

#include "games/duel/ladder/tactics.h"

static const Style COWARD = {
    .reaction_ticks = 30,
    .top_speed = 0.08,
    .range = 0.25,
    .tactics = {tactic_retreat, tactic_shy, tactic_chase, tactic_fetch},
};

static const Style THIEF = {
    .reaction_ticks = 25,
    .top_speed = 0.1,
    .tactics = {tactic_retreat, tactic_chase, tactic_steal, tactic_fetch},
};

static const Style LURKER = {
    .reaction_ticks = 20,
    .top_speed = 0.2,
    .range = 0.2,
    .planning = {.orders = 1, .trials = 50, .horizon = 3},
    .tactics = {tactic_dodge, tactic_strike, tactic_charge, tactic_hunt, tactic_lurk, tactic_race},
};

static const Style BULLY = {
    .reaction_ticks = 15,
    .top_speed = 0.25,
    .range = 0.3,
    .planning =
        {.orders = 2, .trials = 150, .final_trials = 100, .horizon = 5, .minds_opponent = true},
    .tactics = {tactic_dodge, tactic_strike, tactic_charge, tactic_hunt, tactic_race},
};

/* A BuiltinPilot's `fly` is told nothing of its pilot, so each style needs a function. */
#define RIVAL(STYLE, name, about)                                                     \
    static Command fly_##STYLE(void *memory, const void *state, int seat)             \
    {                                                                                 \
        return style_fly(&(STYLE), memory, state, seat);                              \
    }                                                                                 \
    const BuiltinPilot DUEL_##STYLE = {name, about, fly_##STYLE, sizeof(StyleMemory), \
                                       STYLE_MEMORY_SCHEMA}

RIVAL(COWARD, "coward", "runs away when you come near");
RIVAL(THIEF, "thief", "goes for your fuel, not its own");
RIVAL(LURKER, "lurker", "waits by the fuel, then pounces");
RIVAL(BULLY, "bully", "charges at you whenever it leads");
