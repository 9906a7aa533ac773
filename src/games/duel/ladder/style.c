#include "games/duel/ladder/style.h"

#include "engine/guard.h"
#include "games/duel/ladder/detour.h"

#define WAYPOINT_SPEED 0.06 /* slow enough to turn the corner there */

static const Field MEMORY_FIELDS[] = {
    WHOLE_FIELD("generator", StyleMemory, rng.state),
    VEC_FIELDS("directions", StyleMemory, wish, -1.5, 1.5),
    VEC_FIELDS("velocities", StyleMemory, expected, -2, 2),
    ROUTE_BURN_FIELDS(offsetof(StyleMemory, route.way_out)),
    {0},
};

const Record STYLE_MEMORY_SCHEMA[] = {
    RECORD("intent", MEMORY_FIELDS),
    RECORD_LIST("leg", ROUTE_LEG_FIELDS, StyleMemory, route.legs, route.count),
    {0},
};

void decision_head_for(Decision *decision, Vec target, double arrival_speed)
{
    Pace pace = {decision->style->top_speed, arrival_speed};
    if (detour_find(&decision->space, decision->own.pos, target, &target))
        pace.arrival = WAYPOINT_SPEED;
    decision->wish = steer_to(&decision->space, decision->own, target, pace);
}

static void decide(const Style *style, StyleMemory *memory, const Duel *duel, int side)
{
    const Body own = duel->balls[side].body;
    const Body other = duel->balls[duel_other(side)].body;
    const int lead = duel_lead(duel, side);
    Decision decision = {
        .style = style,
        .duel = duel,
        .side = side,
        .space = duel_space(duel),
        .own = own,
        .other = other,
        .distance = vec_distance(own.pos, other.pos),
        .lead = lead,
        .race_won = lead > 0 && duel_race_decided(duel),
        .race_lost = lead < 0 && duel_race_decided(duel),
        .memory = memory,
    };
    bool decided = false;
    for (int i = 0; i < STYLE_MAX_TACTICS && style->tactics[i] && !decided; i++)
        decided = style->tactics[i](&decision);
    /* A held brake would overshoot rest, so below this speed it drifts. */
    const double creep = DUEL_THRUST * style->reaction_ticks * TICK_SECONDS / 2;
    if (!decided)
        decision.wish = vec_length(own.vel) > creep ? body_brake(own, DUEL_THRUST) : vec(0, 0);
    memory->wish = vec_unit(decision.wish);
    /* A route may pass through states that the guard could not hold, and must be flown past. */
    if (!decision.follows_route && guard_clearance(&decision.space, own) >= GUARD_MARGIN)
        memory->route = (Route){0};
}

/* At its top speed a ball may still turn or slow down. */
static Vec within_speed(Vec wish, Vec vel, double top_speed)
{
    if (vec_length(vel) < top_speed || vec_dot(wish, vel) <= 0)
        return wish;
    const Vec left = vec_left(vec_unit(vel));
    return vec_scale(left, vec_dot(wish, left));
}

Command style_fly(const Style *style, StyleMemory *memory, const Duel *duel, int side)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    Command command = {0};
    if (duel->tick == 0)
        *memory = (StyleMemory){0};
    /* A guard from outside has bent its thrust, so the route no longer leads to its fuel. */
    if (!vec_equal(own.vel, memory->expected))
        memory->route = (Route){0};
    if (duel->tick % style->reaction_ticks == 0)
        decide(style, memory, duel, side);
    if (!route_take(&memory->route, &command.thrust))
        command.thrust =
            guard_thrust(&space, own, within_speed(memory->wish, own.vel, style->top_speed));
    memory->expected = body_advance(own, body_thrust(command.thrust, DUEL_THRUST)).vel;
    return command;
}
