#include "games/duel/ladder/tactics.h"

#include "engine/collide.h"

enum {
    ORDER_BATCHES = 3, /* successive plans start from different orders, and the best route stays */
    CLEARING_HORIZON = 3,
};

#define FUEL_ARRIVAL_SPEED 0.04 /* faster, and a late reaction misses the fuel */
#define FORESIGHT_SECONDS 0.5   /* a ball is taken to be where it is about to be */
#define ON_THE_WAY 0.12         /* a thief does not pass by fuel that is this near */

/* From the bait. A lurker needs 0.7 s from here, so a ball that comes in fast can beat it to it. */
#define POST_DISTANCE 0.045
#define SETTLED_SPEED 0.02

static Vec soon(Body body)
{
    return vec_step(body.pos, body.vel, FORESIGHT_SECONDS);
}

bool tactic_fetch(Decision *decision)
{
    const Arena *arena = &decision->duel->arena;
    const int nearest = collide_nearest(soon(decision->own), arena->fuel, arena->fuel_count);
    if (nearest < 0)
        return false;
    decision_head_for(decision, arena->fuel[nearest], FUEL_ARRIVAL_SPEED);
    return true;
}

bool tactic_steal(Decision *decision)
{
    const Vec own = soon(decision->own);
    Arena rest = decision->duel->arena;
    if (collide_any(own, rest.fuel, rest.fuel_count, ON_THE_WAY) >= 0)
        return false;
    /* The other ball is expected to go on from each fuel to the nearest. */
    Vec at = soon(decision->other);
    for (double way = 0; rest.fuel_count > 0;) {
        const int next = collide_nearest(at, rest.fuel, rest.fuel_count);
        way += vec_distance(at, rest.fuel[next]);
        at = rest.fuel[next];
        if (vec_distance(own, at) < way) {
            decision_head_for(decision, at, FUEL_ARRIVAL_SPEED);
            return true;
        }
        arena_remove(rest.fuel, &rest.fuel_count, next);
    }
    return false;
}

bool tactic_race(Decision *decision)
{
    const Duel *duel = decision->duel;
    const Style *style = decision->style;
    if (!tactic_fetch(decision))
        return false;
    Effort effort = style->planning;
    effort.first_order = duel->tick / style->reaction_ticks % ORDER_BATCHES * effort.orders;
    if (duel_race_decided(duel))
        effort.horizon = int_min(effort.horizon, CLEARING_HORIZON);
    race_plan(duel, decision->side, effort, &decision->memory->rng, &decision->memory->route);
    decision->follows_route = true;
    return true;
}

/* By how many seconds it would beat the other ball to a fuel. */
static double head_start(const Decision *decision, Vec fuel)
{
    const double reach = BALL_RADIUS + FUEL_RADIUS;
    return TICK_SECONDS * (burn_ticks_to(&decision->space, decision->other, fuel, reach) -
                           burn_ticks_to(&decision->space, decision->own, fuel, reach));
}

static Vec safest_fuel(const Decision *decision)
{
    const Arena *arena = &decision->duel->arena;
    Vec safest = arena->fuel[0];
    for (int i = 1; i < arena->fuel_count; i++)
        if (head_start(decision, arena->fuel[i]) > head_start(decision, safest))
            safest = arena->fuel[i];
    return safest;
}

/* The other ball needs every fuel that is left, so it has to come for the bait. */
bool tactic_lurk(Decision *decision)
{
    const Duel *duel = decision->duel;
    const Body own = decision->own;
    if (fuel_map_need(duel, decision->side) != 1 || duel->tick >= STYLE_PATIENCE_TICKS)
        return false;
    const Vec bait = safest_fuel(decision);
    if (head_start(decision, bait) < 0 ||
        collide_circles(decision->other.pos, bait, decision->style->range))
        return false;
    const Vec post = vec_step(bait, vec_unit(vec_sub(own.pos, bait)), POST_DISTANCE);
    if (collide_circles(own.pos, post, BALL_RADIUS) && vec_length(own.vel) < SETTLED_SPEED)
        decision->wish = vec(0, 0);
    else
        decision_head_for(decision, post, 0);
    return true;
}
