#include "games/duel/ace/dead_heat.h"

#include "engine/guard.h"
#include "games/duel/ace/fuel_route.h"

/* Narrow, since answering a heat that is only chance throws a good route away. */
#define LEVEL_DISTANCE 0.006
#define LEVEL_SPEED 0.003
#define LEVEL_TICKS 1.5

/* From the fuel. Braking begins while there is still time to dodge, and ends well above a stop. */
enum { LUNGE_TICKS = 250, BRAKING_TICKS = 170 };
#define SLOWEST_SPEED 0.06

static bool contest(const Goal *goal, Body other, Vec fuel, Route *route)
{
    const Space *space = &goal->space;
    const Body own = goal->start;
    const double ticks = burn_ticks_to(space, own, fuel, FUEL_ROUTE_REACH);
    Route lunge = {.legs = {{fuel}}, .count = 1};
    if (ticks > LUNGE_TICKS ||
        fabs(burn_ticks_to(space, other, fuel, FUEL_ROUTE_REACH) - ticks) > LEVEL_TICKS)
        return false;
    if (route_cost(goal, &lunge, true) < INFINITY) {
        *route = lunge;
        return true;
    }
    const Vec brake = vec_unit(vec_scale(own.vel, -1));
    if (ticks > BRAKING_TICKS || vec_length(own.vel) < SLOWEST_SPEED ||
        !burn_is_clear(space, own, burn_towards(own, fuel, (int)ticks)) ||
        !guard_accepts(space, own, brake))
        return false;
    *route = (Route){.way_out = {brake, 1}};
    return true;
}

bool dead_heat_plan(const Duel *duel, int side, Route *route)
{
    const Goal goal = {duel_space(duel), duel->balls[side].body, fuel_route_aim};
    const Body other = duel->balls[duel_other(side)].body;
    if (fabs(vec_length(goal.start.vel) - vec_length(other.vel)) > LEVEL_SPEED)
        return false;
    for (int i = 0; i < duel->arena.fuel_count; i++) {
        const Vec fuel = duel->arena.fuel[i];
        const double gap = vec_distance(other.pos, fuel) - vec_distance(goal.start.pos, fuel);
        if (fabs(gap) <= LEVEL_DISTANCE && contest(&goal, other, fuel, route))
            return true;
    }
    return false;
}
