#include "games/duel/ace/ace.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "engine/steer.h"
#include "games/duel/ace/hunt.h"
#include "games/duel/ace/race.h"

enum {
    OPENING_TICKS = 30, /* at the start, ace plans in every tick for this long */
    REPLAN_TICKS = 4,   /* after a fuel is taken, ace plans in every tick for this long */
    REVIEW_TICKS = 11, /* the time between later plans; shorter reacts sooner, and costs more CPU */
    /* The time between plans if there is no route, or the opponent has changed course. */
    RETRY_TICKS = 6,
    ORDERS_AT_ONCE = 2,
    HUNT_TICKS = 8,  /* the time between plans for a catch */
    EVADE_TICKS = 8, /* the time between choices of the direction to flee in */
    /* The longest hunt while fuel is left, before ace goes to clear the fuel. */
    MAX_EARLY_HUNT_TICKS = 900,
};

/* An error this large in the opponent's predicted velocity means a change of course. */
#define SURPRISE_SPEED 0.004
/* A strike that would miss by less than this is worth leaving the race for. */
#define SURE_MISS 0.012
#define LIKELY_MISS 0.022 /* the widest miss that is worth a strike once the race is decided */

static const Evasion EVASION = {16, 0.08, 0.018, 0.07};

static const Field MEMORY_FIELDS[] = {
    WHOLE_FIELD("generator", Ace, rng.state),
    INT_FIELD("ambush", Ace, early_hunt_ticks, 0, MAX_EARLY_HUNT_TICKS),
    INT_FIELD("fuel left", Ace, fuel_left, 0, ARENA_CAPACITY),
    INT_FIELD("calm", Ace, unchanged_ticks, 0, DUEL_TICKS),
    INT_FIELD("thoughts", Ace, plans, 0, DUEL_TICKS),
    VEC_FIELDS("directions", Ace, wish, -1.5, 1.5),
    ROUTE_BURN_FIELDS(offsetof(Ace, route.way_out)),
    INT_FIELD("tick", Ace, planned_at, 0, DUEL_SOLO_TICKS, .since = 5),
    VEC_FIELDS("velocities", Ace, their_vel, -2, 2, .since = 5),
    VEC_FIELDS("accelerations", Ace, their_acceleration, -1, 1, .since = 5),
    {0},
};

static const SchemaLine SCHEMA[] = {
    SCHEMA_LINE("mind", MEMORY_FIELDS),
    SCHEMA_LIST("leg", ROUTE_LEG_FIELDS, Ace, route.legs, route.count),
    {0},
};

static bool time_to_plan(const Ace *ace, const Duel *duel, const Ball *other)
{
    const int age = duel->tick - ace->planned_at;
    const Vec expected = vec_step(ace->their_vel, ace->their_acceleration, age * TICK_SECONDS);
    if (age < 0 || (ace->route.count == 0 && age >= RETRY_TICKS))
        return true;
    if (duel_race_decided(duel))
        return ace->unchanged_ticks == 0;
    return duel->tick < OPENING_TICKS || ace->unchanged_ticks < REPLAN_TICKS ||
           age >= REVIEW_TICKS ||
           (age >= RETRY_TICKS && vec_distance(other->body.vel, expected) > SURPRISE_SPEED);
}

static void race(Ace *ace, const Duel *duel, int side)
{
    const Ball *other = &duel->balls[duel_other(side)];
    const bool clearing = duel_race_decided(duel);
    if ((!clearing && dead_heat_plan(duel, side, &ace->route)) || !time_to_plan(ace, duel, other))
        return;
    /* Every second plan tries the best orders of fuel again, and the plans between try the next
     * best in turn. Lower ranks are worth trying only at the start, or when there is no route. */
    const int depth = duel->tick < OPENING_TICKS || ace->route.count == 0 ? 6 : 2;
    const int batch = ace->plans % 2 ? 1 + ace->plans / 2 % depth : 0;
    const PlanEffort effort = {
        .first_order = batch * ORDERS_AT_ONCE,
        .orders = ORDERS_AT_ONCE,
        /* More trials of either kind give better routes, but lengthen the slowest tick. */
        .trials = 300,
        .final_trials = 500,
        .horizon = clearing ? 3 : ROUTE_LEGS,
        .considers_opponent = true,
    };
    ace->plans = (ace->plans + 1) % DUEL_TICKS;
    ace->planned_at = duel->tick;
    ace->their_vel = other->body.vel;
    ace->their_acceleration = other->acceleration;
    race_plan(duel, side, effort, &ace->rng, &ace->route);
}

/* Drops the route if the guard can take over. A route may pass through states that the guard could
 * not keep safe, and must be flown until those are past. */
static void leave_route(Ace *ace, const Duel *duel, int side)
{
    const Space space = duel_space(duel);
    if (guard_clearance(&space, duel->balls[side].body) >= GUARD_MARGIN)
        ace->route = (Route){0};
}

/* A quarry that steers can hide behind a mine for ever, and mines vanish only once the fuel is
 * gone. So while there is fuel, ace hunts only a quarry that has stopped steering. */
static bool time_to_hunt(Ace *ace, const Duel *duel, int side)
{
    const Ball *quarry = &duel->balls[duel_other(side)];
    if (duel->arena.fuel_count == 0)
        return true;
    if (duel_race_decided(duel) && !vec_is_zero(quarry->acceleration))
        ace->early_hunt_ticks = MAX_EARLY_HUNT_TICKS;
    if (!duel_race_decided(duel) || ace->early_hunt_ticks == MAX_EARLY_HUNT_TICKS)
        return false;
    ace->early_hunt_ticks++;
    return true;
}

/* Returns a simple thrust, for when ace has no route. */
static Vec fallback_thrust(const Ace *ace, const Duel *duel, int side, bool hunting)
{
    const Space space = duel_space(duel);
    const Arena *arena = &duel->arena;
    const Body own = duel->balls[side].body;
    const int lead = duel_lead(duel, side);
    if (lead < 0 && duel_race_decided(duel))
        return ace->wish;
    if (arena->fuel_count > 0 && !hunting)
        return steer_to(
            &space, own,
            arena->fuel[int_max(0, collide_nearest(own.pos, arena->fuel, arena->fuel_count))],
            (Pace){0.15, 0.03});
    if (lead > 0)
        return steer_to(&space, own, steer_lead(&space, own, duel->balls[duel_other(side)].body),
                        (Pace){0.2, 0.1});
    return body_brake(own, DUEL_THRUST);
}

static Command fly(void *memory, const void *state, int seat)
{
    Ace *ace = memory;
    const Duel *duel = state;
    const Space space = duel_space(duel);
    const int lead = duel_lead(duel, seat);
    Command command = {0};
    ace->unchanged_ticks = int_min(ace->unchanged_ticks + 1, DUEL_TICKS);
    if (ace->fuel_left != duel->arena.fuel_count) {
        ace->fuel_left = duel->arena.fuel_count;
        ace->unchanged_ticks = ace->plans = 0;
    }
    const bool hunting = lead > 0 && time_to_hunt(ace, duel, seat);
    if ((lead > 0 && pursuit_strike(duel, seat, duel_race_decided(duel) ? LIKELY_MISS : SURE_MISS,
                                    &command.thrust)) ||
        (hunting && pursuit_follow(duel, seat, &command.thrust))) {
        ace->route = (Route){0};
        return command;
    }
    if (hunting) {
        if (duel->tick % HUNT_TICKS == 0 && !hunt_plan(duel, seat, &ace->rng, &ace->route))
            leave_route(ace, duel, seat);
    } else if (lead < 0 && duel_race_decided(duel)) {
        leave_route(ace, duel, seat);
        if (duel->tick % EVADE_TICKS == 0)
            ace->wish = duel_evade(duel, seat, EVASION);
    } else if (duel->arena.fuel_count > 0) {
        race(ace, duel, seat);
    }
    if (!route_next_thrust(&ace->route, &command.thrust))
        command.thrust =
            guard_thrust(&space, duel->balls[seat].body, fallback_thrust(ace, duel, seat, hunting));
    return command;
}

const BuiltinPilot DUEL_ACE = {"ace", "plans ahead; very hard to beat", fly, sizeof(Ace), SCHEMA};
