#include "games/duel/ace/route.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "text/util.h"

#include <string.h>

/* Annealing presses the last leg against what is safe, where looking for a new way out mostly
 * fails, and dearly. So only one trial in this many looks. */
enum { NEW_WAY_OUT_EVERY = 4 };

#define FIRST_TEMPERATURE 0.08 /* seconds by which a change may be worse and still be taken */

const Field ROUTE_LEG_FIELDS[] = {
    VEC_FIELDS("coordinates", Leg, target, -0.1, 1.1),
    ROUTE_BURN_FIELDS(offsetof(Leg, burns[0])),
    ROUTE_BURN_FIELDS(offsetof(Leg, burns[1])),
    ROUTE_BURN_FIELDS(offsetof(Leg, burns[2])),
    {0},
};

/* Without it a route would seem up to a tick slower than its own copy, and lose that at each plan.
 */
static double spare_of(const Goal *goal, Leg leg, Progress at)
{
    const int ticks = leg.burns[LEG_FREE_BURNS].ticks;
    return goal->aim(goal, &leg, &at) && leg.burns[LEG_FREE_BURNS].ticks == ticks ? at.spare : 0;
}

bool route_fly_leg(const Goal *goal, Leg *leg, int index, bool aim, Progress *at)
{
    const Progress from = *at;
    at->spare = 0;
    for (int i = 0; i < LEG_BURNS; i++) {
        if (i == LEG_FREE_BURNS && aim && !goal->aim(goal, leg, at))
            return false;
        if (i == LEG_FREE_BURNS && !aim)
            at->spare = spare_of(goal, *leg, *at);
        at->body = burn_fly(&goal->space, at->body, leg->burns[i].direction, leg->burns[i].ticks);
        at->ticks += leg->burns[i].ticks;
    }
    if (goal->judge)
        at->penalty += goal->judge(goal, leg, index, &from, at);
    return true;
}

bool route_leg_is_clear(const Goal *goal, const Leg *leg, Body from)
{
    for (const Burn *burn = leg->burns; burn < leg->burns + LEG_BURNS; burn++) {
        if (burn->ticks > 0 && !burn_is_clear(&goal->space, from, *burn))
            return false;
        from = burn_fly(&goal->space, from, burn->direction, burn->ticks);
    }
    return true;
}

static bool leads_out(const Goal *goal, Body body, Burn burn)
{
    const Space *space = &goal->space;
    return guard_clearance(space, burn_fly(space, body, burn.direction, burn.ticks)) >=
               GUARD_MARGIN &&
           burn_is_clear(space, body, burn);
}

/* Whether all of the engine, against one wall alone, would keep the ball off it. */
static bool can_miss_walls(const Space *space, Body body)
{
    const Vec travel = vec(body.vel.x * fabs(body.vel.x), body.vel.y * fabs(body.vel.y));
    return !collide_wall(vec_step(body.pos, travel, 1 / (2 * space->thrust)), space->ball_radius);
}

bool route_finish(const Goal *goal, Route *route, Body end)
{
    /* Swerves, the likeliest first: (cos, sin) from straight back. */
    static const Vec swerves[] = {{0.8, 0.6},   {0.8, -0.6},   {0.28, 0.96}, {0.28, -0.96},
                                  {0.96, 0.28}, {0.96, -0.28}, {0.6, 0.8},   {0.6, -0.8},
                                  {0, 1},       {0, -1}};
    static const double shares[] = {0.5, 0.2, 0.9}; /* of the time that braking would take */
    const Vec back = vec_unit(vec_scale(end.vel, -1));
    const double braking_ticks = vec_length(end.vel) / (goal->space.thrust * TICK_SECONDS);
    route->way_out = (Burn){back, 0};
    if (leads_out(goal, end, route->way_out))
        return true;
    if (!can_miss_walls(&goal->space, end))
        return false;
    for (int i = 0; i < COUNT_OF(shares) * COUNT_OF(swerves); i++) {
        const double ticks = shares[i / COUNT_OF(swerves)] * braking_ticks;
        route->way_out = (Burn){vec_rotate(back, swerves[i % COUNT_OF(swerves)]),
                                (int)lesser(ticks, BURN_MAX_TICKS)};
        if (leads_out(goal, end, route->way_out))
            return true;
    }
    return false;
}

/* Flies on from marks[first], the start of that leg, and notes the start of each later one. */
static bool fly_from(const Goal *goal, Route *route, int first, bool aim, Progress *marks)
{
    for (int i = first; i < route->count; i++) {
        marks[i + 1] = marks[i];
        if (!route_fly_leg(goal, &route->legs[i], i, aim, &marks[i + 1]))
            return false;
    }
    return true;
}

static bool is_clear_from(const Goal *goal, const Route *route, int first, const Progress *marks)
{
    for (int i = first; i < route->count; i++)
        if (!route_leg_is_clear(goal, &route->legs[i], marks[i].body))
            return false;
    return true;
}

double route_cost(const Goal *goal, Route *route, bool aim)
{
    Progress marks[ROUTE_LEGS + 1] = {{.body = goal->start}};
    const Progress *end = &marks[route->count];
    if (route->count == 0 || !fly_from(goal, route, 0, aim, marks) ||
        !is_clear_from(goal, route, 0, marks) || (aim && !route_finish(goal, route, end->body)))
        return INFINITY;
    return route_progress_cost(end);
}

static int whole_ticks(double ticks)
{
    return (int)clamp(ticks + 0.5, 0, BURN_MAX_TICKS);
}

/* Mostly small, and now and then large. */
static double jolt(Rng *rng, double most)
{
    const double size = rng_between(rng, -1, 1);
    return most * size * size * size;
}

static void nudge(Leg *leg, Rng *rng)
{
    const int which = rng_below(rng, LEG_FREE_BURNS);
    const int kind = rng_below(rng, 8);
    Burn *burn = &leg->burns[which];
    if (burn->ticks == 0) /* it has been flown: split the next one */
        burn->direction = leg->burns[which + 1].direction;
    if (kind < 5)
        burn->direction =
            vec_unit(vec_step(burn->direction, vec_left(burn->direction), jolt(rng, 0.7)));
    if (kind >= 3) {
        const int ticks = whole_ticks(burn->ticks + jolt(rng, 40));
        if (kind == 7)
            leg->burns[1 - which].ticks =
                whole_ticks(leg->burns[1 - which].ticks + burn->ticks - ticks);
        burn->ticks = ticks;
    }
}

double route_improve(const Goal *goal, Route *route, Rng *rng, int trials)
{
    Progress marks[ROUTE_LEGS + 1] = {{.body = goal->start}};
    Route current = *route;
    const int count = route->count;
    if (count == 0 || !fly_from(goal, &current, 0, false, marks) ||
        !is_clear_from(goal, &current, 0, marks))
        return INFINITY;
    double cost = route_progress_cost(&marks[count]);
    double best = cost;
    for (int trial = 0; trial < trials; trial++) {
        Progress tried[ROUTE_LEGS + 1];
        Route changed = current;
        const int first = rng_below(rng, count);
        const double allowance =
            FIRST_TEMPERATURE * (trials - trial) / trials * rng_between(rng, 0, 1);
        nudge(&changed.legs[first], rng);
        tried[first] = marks[first];
        if (!fly_from(goal, &changed, first, true, tried) ||
            route_progress_cost(&tried[count]) > cost + allowance ||
            !is_clear_from(goal, &changed, first, tried) ||
            !(leads_out(goal, tried[count].body, changed.way_out) ||
              (trial % NEW_WAY_OUT_EVERY == 0 && route_finish(goal, &changed, tried[count].body))))
            continue;
        current = changed;
        memcpy(marks + first, tried + first, (size_t)(count - first + 1) * sizeof *marks);
        cost = route_progress_cost(&marks[count]);
        if (cost < best) {
            best = cost;
            *route = current;
        }
    }
    return best;
}

static Burn *first_burn(Leg *leg)
{
    for (int i = 0; i < LEG_BURNS; i++)
        if (leg->burns[i].ticks > 0)
            return &leg->burns[i];
    return NULL;
}

static void drop_flown_legs(Route *route)
{
    while (route->count > 0 && !first_burn(route->legs))
        memmove(route->legs, route->legs + 1, (size_t)--route->count * sizeof *route->legs);
}

bool route_take(Route *route, Vec *thrust)
{
    drop_flown_legs(route);
    Burn *burn = route->count > 0 ? first_burn(route->legs) : &route->way_out;
    if (!burn || burn->ticks == 0)
        return false;
    *thrust = burn->direction;
    burn->ticks--;
    drop_flown_legs(route);
    return true;
}
