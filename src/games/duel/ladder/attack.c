#include "games/duel/ladder/tactics.h"

#include "games/duel/ace/hunt.h"
#include "games/duel/ace/pursuit.h"

#define RAMMING_SPEED 0.08 /* at the meeting point; faster is easier to sidestep */
#define STRIKE_MISS 0.022  /* the widest miss that a last swerve can mend */
#define POUNCE_RANGE 0.3

static void intercept(Decision *decision)
{
    const Vec meeting = steer_lead(&decision->space, decision->own, decision->other);
    decision_head_for(decision, meeting, RAMMING_SPEED);
}

/* False if the other ball is far off, or behind a mine. */
static bool close_in(Decision *decision)
{
    return pursuit_strike(decision->duel, decision->side, STRIKE_MISS, &decision->wish) ||
           pursuit_follow(decision->duel, decision->side, &decision->wish);
}

bool tactic_chase(Decision *decision)
{
    if (!decision->race_won)
        return false;
    intercept(decision);
    return true;
}

bool tactic_pounce(Decision *decision)
{
    return decision->race_won && decision->distance <= POUNCE_RANGE && close_in(decision);
}

bool tactic_charge(Decision *decision)
{
    if (decision->lead <= 0)
        return false;
    if (!close_in(decision))
        intercept(decision);
    return true;
}

bool tactic_hunt(Decision *decision)
{
    const Duel *duel = decision->duel;
    StyleMemory *memory = decision->memory;
    /* Some arenas have fuel that cannot be cleared. */
    if (!decision->race_won || (duel->arena.fuel_count > 0 && duel->tick < STYLE_PATIENCE_TICKS))
        return false;
    if (!close_in(decision)) {
        intercept(decision);
        decision->follows_route = hunt_plan(duel, decision->side, &memory->rng, &memory->route);
    }
    return true;
}
