#include "games/duel/ladder/rivals.h"

#include "games/duel/ladder/tactics.h"

/* Tuned so that each rung scores about 80% against the one below (tests/bench/ladder.c). Any change
 * here or in a tactic calls for that benchmark, and for new solutions to the missions. */

/* Faster than the thief, since it gives up so much fuel. */
static const Style COWARD = {
    .reaction_ticks = 30,
    .top_speed = 0.112,
    .range = 0.3,
    .tactics = {tactic_shy, tactic_retreat, tactic_chase, tactic_fetch},
};

static const Style THIEF = {
    .reaction_ticks = 25,
    .top_speed = 0.102,
    .tactics = {tactic_retreat, tactic_chase, tactic_steal, tactic_fetch},
};

/* With a longer range, nobody could reach the bait before it. */
static const Style LURKER = {
    .reaction_ticks = 25,
    .top_speed = 0.2,
    .range = 0.12,
    .planning = {.orders = 1, .trials = 40, .horizon = 3, .minds_opponent = true},
    .tactics = {tactic_hide, tactic_retreat, tactic_lurk, tactic_pounce, tactic_hunt, tactic_race},
};

/* It plans almost as well as ace, and throws races away by charging. */
static const Style BULLY = {
    .reaction_ticks = 15,
    .top_speed = 0.25,
    .planning =
        {.orders = 1, .trials = 150, .final_trials = 80, .horizon = 5, .minds_opponent = true},
    .tactics = {tactic_dodge, tactic_hunt, tactic_charge, tactic_race},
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
RIVAL(THIEF, "thief", "takes your fuel before its own");
RIVAL(LURKER, "lurker", "waits by the fuel, then pounces");
RIVAL(BULLY, "bully", "charges at you whenever it leads");
