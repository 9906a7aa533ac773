#include "games/duel/ladder/style.h"

#include "engine/guard.h"

#define WAYPOINT_SPEED 0.06 /* slow enough to turn the corner at a detour's waypoint */

static const Field MEMORY_FIELDS[] = {
    WHOLE_FIELD("generator", StyleMemory, rng.state),
    VEC_FIELDS("directions", StyleMemory, wish, -1.5, 1.5),
    VEC_FIELDS("velocities", StyleMemory, expected, -2, 2),
    ROUTE_BURN_FIELDS(offsetof(StyleMemory, route.way_out)),
    {0},
};

const SchemaLine STYLE_MEMORY_SCHEMA[] = {
    SCHEMA_LINE("intent", MEMORY_FIELDS),
    SCHEMA_LIST("leg", ROUTE_LEG_FIELDS, StyleMemory, route.legs, route.count),
    {0},
};

void decision_head_for(Decision *decision, Vec target, double arrival_speed)
{
    Pace pace = {decision->style->max_speed, arrival_speed};
    if (steer_find_way(&decision->space, decision->own.pos, target, &target) == WAY_ROUND)
        pace.arrival = WAYPOINT_SPEED;
    decision->wish = steer_to(&decision->space, decision->own, target, pace);
}

static void decide(const PilotStyle *style, StyleMemory *memory, const Duel *duel, int side)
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
    /* The brake is held until the next decision and would overshoot rest, so a ball below this
     * speed coasts. */
    const double min_braking_speed = DUEL_THRUST * style->reaction_ticks * TICK_SECONDS / 2;
    if (!decided)
        decision.wish =
            vec_length(own.vel) > min_braking_speed ? body_brake(own, DUEL_THRUST) : vec(0, 0);
    memory->wish = vec_unit(decision.wish);
    /* A route is dropped only when the guard can take over, since a route may pass through states
     * that the guard could not keep safe. */
    if (!decision.follows_route && guard_clearance(&decision.space, own) >= GUARD_MARGIN)
        memory->route = (Route){0};
}

/* Removes the forward part of a thrust at top speed, so that the ball can still turn or slow
 * down. */
static Vec within_speed(Vec wish, Vec vel, double max_speed)
{
    if (vec_length(vel) < max_speed || vec_dot(wish, vel) <= 0)
        return wish;
    const Vec left = vec_left(vec_unit(vel));
    return vec_scale(left, vec_dot(wish, left));
}

Command style_fly(const PilotStyle *style, StyleMemory *memory, const Duel *duel, int side)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    Command command = {0};
    if (duel->tick == 0)
        *memory = (StyleMemory){0};
    /* If a guard outside the pilot has bent the thrust, the route no longer leads to its fuel. */
    if (!vec_equal(own.vel, memory->expected))
        memory->route = (Route){0};
    if (duel->tick % style->reaction_ticks == 0)
        decide(style, memory, duel, side);
    if (!route_next_thrust(&memory->route, &command.thrust))
        command.thrust =
            guard_thrust(&space, own, within_speed(memory->wish, own.vel, style->max_speed));
    memory->expected = body_advance(own, body_thrust(command.thrust, DUEL_THRUST)).vel;
    return command;
}
