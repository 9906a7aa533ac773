#include "games/duel/ladder/tactics.h"

#include "engine/collide.h"
#include "games/duel/ace/hunt.h"

enum {
    ORDER_BATCHES = 3, /* successive plans start from different orders, and the best route stays */
    CLEARING_HORIZON = 3,
};

#define FUEL_ARRIVAL_SPEED 0.04 /* any faster, and a late reaction would miss the fuel */
#define FORESIGHT_SECONDS 0.5   /* a ball is judged from where it will be after this long */
/* A thief takes fuel that is this near, and does not pass it by. */
#define NEARBY_FUEL_DISTANCE 0.12
/* A ball has left a fuel behind once it is this much farther from its start than the fuel is. */
#define LEFT_BEHIND_DISTANCE 0.1

/* A lurker waits this far from its bait. It needs 0.7 s from there, so a ball that comes in very
 * fast can still take the bait first. */
#define WAITING_DISTANCE 0.045
/* A slower ball does not wake a lurker. This is below the target key's speed. */
#define WAKING_SPEED 0.07
#define RESTING_SPEED 0.02

static Vec position_soon(Body body)
{
    return vec_step(body.pos, body.vel, FORESIGHT_SECONDS);
}

bool tactic_fetch(Decision *decision)
{
    const Arena *arena = &decision->duel->arena;
    const int nearest =
        collide_nearest(position_soon(decision->own), arena->fuel, arena->fuel_count);
    if (nearest < 0)
        return false;
    decision_head_for(decision, arena->fuel[nearest], FUEL_ARRIVAL_SPEED);
    return true;
}

bool tactic_loot(Decision *decision)
{
    const Duel *duel = decision->duel;
    const Vec home = arena_start(&duel->layout, duel_other(decision->side)).pos;
    const int nearest = collide_nearest(home, duel->arena.fuel, duel->arena.fuel_count);
    if (nearest < 0)
        return false;
    const double depth = vec_distance(home, duel->arena.fuel[nearest]);
    if (depth > decision->style->range ||
        vec_distance(home, decision->other.pos) < depth + LEFT_BEHIND_DISTANCE)
        return false;
    decision_head_for(decision, duel->arena.fuel[nearest], FUEL_ARRIVAL_SPEED);
    return true;
}

bool tactic_steal(Decision *decision)
{
    const Vec own = position_soon(decision->own);
    Arena rest = decision->duel->arena;
    if (collide_any(own, rest.fuel, rest.fuel_count, NEARBY_FUEL_DISTANCE) >= 0)
        return false;
    /* The other ball is expected to go from each fuel to the nearest one that is left. */
    Vec at = position_soon(decision->other);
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
    const PilotStyle *style = decision->style;
    if (!tactic_fetch(decision))
        return false;
    PlanEffort effort = style->planning;
    effort.first_order = duel->tick / style->reaction_ticks % ORDER_BATCHES * effort.orders;
    if (duel_race_decided(duel))
        effort.horizon = int_min(effort.horizon, CLEARING_HORIZON);
    race_plan(duel, decision->side, effort, &decision->memory->rng, &decision->memory->route);
    decision->follows_route = true;
    return true;
}

/* Returns the seconds by which this ball would beat the other ball to a fuel. */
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
    if (fuel_needed_to_win(duel, decision->side) != 1 || duel->tick >= STYLE_MAX_WAIT_TICKS)
        return false;
    const Arena *arena = &duel->arena;
    const int beside = collide_any(own.pos, arena->fuel, arena->fuel_count, 2 * WAITING_DISTANCE);
    const Vec bait = beside >= 0 ? arena->fuel[beside] : safest_fuel(decision);
    const bool woken = decision->distance <= decision->style->range &&
                       vec_length(decision->other.vel) > WAKING_SPEED;
    if (woken || (beside < 0 && head_start(decision, bait) < 0))
        return false;
    const Vec waiting_spot = vec_step(bait, vec_unit(vec_sub(own.pos, bait)), WAITING_DISTANCE);
    if (collide_circles(own.pos, waiting_spot, BALL_RADIUS) && vec_length(own.vel) < RESTING_SPEED)
        decision->wish = vec(0, 0);
    else
        decision_head_for(decision, waiting_spot, 0);
    return true;
}

/* The speed at the meeting point; a faster ball is easier to sidestep. */
#define RAMMING_SPEED 0.08
#define STRIKE_MISS 0.022 /* the widest miss that a last swerve can correct */
#define POUNCE_RANGE 0.3
/* A charge homes in on a ball that is slower than this, as the target key is. At a quicker ball it
 * runs straight, and can be sidestepped. */
#define QUICK_SPEED 0.085
/* A charge at this speed goes on once the fuel is level: lower wastes more of the race. */
#define OVERRUNNING_SPEED 0.065

static void intercept(Decision *decision)
{
    const Vec meeting = steer_lead(&decision->space, decision->own, decision->other);
    decision_head_for(decision, meeting, RAMMING_SPEED);
}

/* Sets the wish for a strike or a pursuit. Returns false if the other ball is too far off, or
 * behind a mine. */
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

static bool sits_still(const Ball *ball)
{
    return vec_is_zero(ball->acceleration) && vec_length(ball->body.vel) < RESTING_SPEED;
}

bool tactic_charge(Decision *decision)
{
    const Body other = decision->other;
    const Vec bearing = vec_unit(vec_sub(other.pos, decision->own.pos));
    const bool quick = vec_length(other.vel) > QUICK_SPEED;
    /* A ball with no route has left the race, and is on a charge. */
    const bool overrunning = decision->lead == 0 && quick && decision->memory->route.count == 0 &&
                             vec_dot(decision->own.vel, bearing) > OVERRUNNING_SPEED;
    const bool taunted =
        decision->lead != 0 && sits_still(&decision->duel->balls[duel_other(decision->side)]);
    if (decision->lead <= 0 && !overrunning && !taunted)
        return false;
    if (taunted || (quick && !decision->race_won))
        decision_head_for(decision, other.pos, decision->style->max_speed);
    else if (!close_in(decision))
        intercept(decision);
    return true;
}

bool tactic_hunt(Decision *decision)
{
    const Duel *duel = decision->duel;
    StyleMemory *memory = decision->memory;
    /* The hunt waits for the fuel to be cleared, but not for ever, since some arenas have fuel that
     * is out of reach. */
    if (!decision->race_won || (duel->arena.fuel_count > 0 && duel->tick < STYLE_MAX_WAIT_TICKS))
        return false;
    if (!close_in(decision)) {
        intercept(decision);
        decision->follows_route = hunt_plan(duel, decision->side, &memory->rng, &memory->route);
    }
    return true;
}

/* A ball that approaches more slowly than this does not scare a coward. */
#define THREATENING_SPEED 0.03
/* A coward runs from a ball that would reach it within this time. Longer gives up more fuel. */
#define SCARE_SECONDS 4.5
#define ALARM_DISTANCE 0.15
/* The hiding place's distance from the mine's centre. */
#define HIDING_DISTANCE (MINE_RADIUS + 0.035)

static const Evasion EVASION = {16, 0.08, 0.018, 0.07};

bool tactic_back_away(Decision *decision)
{
    const Vec away = vec_unit(vec_sub(decision->own.pos, decision->other.pos));
    const double closing = vec_dot(decision->other.vel, away);
    if (decision->race_won || closing < THREATENING_SPEED ||
        decision->distance > closing * SCARE_SECONDS)
        return false;
    decision->wish = away;
    return true;
}

bool tactic_retreat(Decision *decision)
{
    const bool alarmed = decision->lead < 0 && decision->distance <= ALARM_DISTANCE;
    if (!decision->race_lost && !alarmed)
        return false;
    decision_head_for(decision, steer_refuge(&decision->space, decision->own, decision->other), 0);
    return true;
}

bool tactic_hide(Decision *decision)
{
    const Space *space = &decision->space;
    const int nearest = collide_nearest(decision->own.pos, space->mines, space->mine_count);
    if (!decision->race_lost || nearest < 0)
        return false;
    const Vec mine = space->mines[nearest];
    const Vec far_side = vec_unit(vec_sub(mine, decision->other.pos));
    decision_head_for(decision, vec_step(mine, far_side, HIDING_DISTANCE), 0);
    return true;
}

bool tactic_dodge(Decision *decision)
{
    if (!decision->race_lost)
        return false;
    decision->wish = duel_evade(decision->duel, decision->side, EVASION);
    return true;
}
