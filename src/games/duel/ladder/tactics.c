#include "games/duel/ladder/tactics.h"

#include "engine/collide.h"
#include "games/duel/ace/evade.h"
#include "games/duel/ace/hunt.h"
#include "games/duel/ace/pursuit.h"

static bool race_won(const Decision *decision)
{
    return decision->lead > 0 && duel_race_decided(decision->duel);
}

static bool race_lost(const Decision *decision)
{
    return decision->lead < 0 && duel_race_decided(decision->duel);
}

static bool within(const Decision *decision, double range)
{
    return collide_circles(decision->own.pos, decision->other.pos, range);
}

static bool head_for(Decision *decision, Vec target, double arrival_speed)
{
    const Pace pace = {decision->style->top_speed, arrival_speed};
    decision->wish = steer_to(&decision->space, decision->own, target, pace);
    return true;
}

static Vec next_fuel(const Arena *arena, Body body)
{
    const Vec ahead = vec_step(body.pos, body.vel, 0.5);
    return arena->fuel[collide_nearest(ahead, arena->fuel, arena->fuel_count)];
}

static double seconds_to(const Decision *decision, Body body, Vec fuel)
{
    return burn_ticks_to(&decision->space, body, fuel, BALL_RADIUS + FUEL_RADIUS) * TICK_SECONDS;
}

bool tactic_fetch(Decision *decision)
{
    const Arena *arena = &decision->duel->arena;
    return arena->fuel_count > 0 && head_for(decision, next_fuel(arena, decision->own), 0.04);
}

bool tactic_steal(Decision *decision)
{
    const Arena *arena = &decision->duel->arena;
    int best = -1;
    double soonest = INFINITY;
    for (int i = 0; i < arena->fuel_count; i++) {
        const double ours = seconds_to(decision, decision->own, arena->fuel[i]);
        const double theirs = seconds_to(decision, decision->other, arena->fuel[i]);
        if (ours < theirs && theirs + 0.7 * ours < soonest) {
            soonest = theirs + 0.7 * ours;
            best = i;
        }
    }
    return best >= 0 && head_for(decision, arena->fuel[best], 0.04);
}

bool tactic_race(Decision *decision)
{
    const Duel *duel = decision->duel;
    StyleMemory *memory = decision->memory;
    if (!tactic_fetch(decision))
        return false;
    Effort effort = decision->style->planning;
    effort.first_order = duel->tick / decision->style->reaction_ticks % 3 * effort.orders;
    if (duel_race_decided(duel))
        effort.horizon = int_min(effort.horizon, 3);
    race_plan(duel, decision->side, effort, &memory->rng, &memory->route);
    decision->follows_route = true;
    return true;
}

static bool pursue(Decision *decision)
{
    return head_for(decision, steer_lead(&decision->space, decision->own, decision->other), 0.08);
}

static bool close_in(Decision *decision)
{
    return pursuit_follow(decision->duel, decision->side, &decision->wish) || pursue(decision);
}

bool tactic_chase(Decision *decision)
{
    return race_won(decision) && pursue(decision);
}

bool tactic_hunt(Decision *decision)
{
    return decision->lead > 0 && decision->duel->arena.fuel_count == 0 && close_in(decision);
}

bool tactic_strike(Decision *decision)
{
    return decision->lead > 0 &&
           pursuit_strike(decision->duel, decision->side, 0.022, &decision->wish);
}

bool tactic_charge(Decision *decision)
{
    return decision->lead >= 1 && within(decision, decision->style->range) && close_in(decision);
}

bool tactic_lurk(Decision *decision)
{
    const Arena *arena = &decision->duel->arena;
    if (decision->lead <= 0 || duel_race_decided(decision->duel))
        return false;
    const Vec bait = next_fuel(arena, decision->own);
    const Vec post = vec_step(bait, vec_unit(vec_sub(decision->own.pos, bait)), 0.04);
    return head_for(decision, post, 0);
}

bool tactic_shy(Decision *decision)
{
    if (race_won(decision) || !within(decision, decision->style->range))
        return false;
    decision->wish = vec_sub(decision->own.pos, decision->other.pos);
    return true;
}

bool tactic_retreat(Decision *decision)
{
    return race_lost(decision) &&
           head_for(decision, steer_refuge(&decision->space, decision->own, decision->other), 0);
}

bool tactic_hide(Decision *decision)
{
    const Space *space = &decision->space;
    if (!race_lost(decision) || space->mine_count == 0)
        return false;
    const Vec mine =
        space->mines[collide_nearest(decision->own.pos, space->mines, space->mine_count)];
    const Vec shade = vec_unit(vec_sub(mine, decision->other.pos));
    return head_for(decision, vec_step(mine, shade, 0.085), 0);
}

bool tactic_dodge(Decision *decision)
{
    if (!race_lost(decision))
        return false;
    decision->wish = evade_wish(decision->duel, decision->side, (Evasion){16, 0.08, 0.018, 0.07});
    return true;
}
