#include "games/duel/ace/route.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "text/util.h"

#include <string.h>

/* Annealing pushes the last leg to the limit of what is safe, where the search for a new way out is
 * slow and mostly fails. So only one trial in this many makes that search. */
enum { NEW_WAY_OUT_EVERY = 4 };

/* The seconds by which the first changes may be worse and still be accepted. */
#define START_TEMPERATURE 0.08

const Field ROUTE_LEG_FIELDS[] = {
    VEC_FIELDS("coordinates", RouteLeg, target, -0.1, 1.1),
    ROUTE_BURN_FIELDS(offsetof(RouteLeg, burns[0])),
    ROUTE_BURN_FIELDS(offsetof(RouteLeg, burns[1])),
    ROUTE_BURN_FIELDS(offsetof(RouteLeg, burns[2])),
    {0},
};

/* Returns the `spare` of a leg that is already aimed. Without it, a route would seem up to a tick
 * slower than a newly aimed copy of itself, and be replaced at each plan. */
static double spare_of(const RouteGoal *goal, RouteLeg leg, RoutePoint at)
{
    const int ticks = leg.burns[LEG_FREE_BURNS].ticks;
    return goal->aim(goal, &leg, &at) && leg.burns[LEG_FREE_BURNS].ticks == ticks ? at.spare : 0;
}

bool route_fly_leg(const RouteGoal *goal, RouteLeg *leg, int index, bool aim, RoutePoint *at)
{
    const RoutePoint from = *at;
    at->spare = 0;
    for (int i = 0; i < LEG_BURNS; i++) {
        if (i == LEG_FREE_BURNS && aim && !goal->aim(goal, leg, at))
            return false;
        if (i == LEG_FREE_BURNS && !aim)
            at->spare = spare_of(goal, *leg, *at);
        at->body = burn_fly(&goal->space, at->body, leg->burns[i].direction, leg->burns[i].ticks);
        at->ticks += leg->burns[i].ticks;
    }
    if (goal->leg_penalty)
        at->penalty += goal->leg_penalty(goal, leg, index, &from, at);
    return true;
}

bool route_leg_is_clear(const RouteGoal *goal, const RouteLeg *leg, Body from)
{
    for (const Burn *burn = leg->burns; burn < leg->burns + LEG_BURNS; burn++) {
        if (burn->ticks > 0 && !burn_is_clear(&goal->space, from, *burn))
            return false;
        from = burn_fly(&goal->space, from, burn->direction, burn->ticks);
    }
    return true;
}

static bool is_way_out(const RouteGoal *goal, Body body, Burn burn)
{
    const Space *space = &goal->space;
    return guard_clearance(space, burn_fly(space, body, burn.direction, burn.ticks)) >=
               GUARD_MARGIN &&
           burn_is_clear(space, body, burn);
}

/* Whether full thrust against each wall alone would keep the ball off that wall. */
static bool can_miss_walls(const Space *space, Body body)
{
    const Vec travel = vec(body.vel.x * fabs(body.vel.x), body.vel.y * fabs(body.vel.y));
    return !collide_wall(vec_step(body.pos, travel, 1 / (2 * space->thrust)), space->ball_radius);
}

bool route_find_way_out(const RouteGoal *goal, Route *route, Body end)
{
    /* The directions to try, the likeliest first, as (cos, sin) of the angle from straight back. */
    static const Vec swerves[] = {{0.8, 0.6},   {0.8, -0.6},   {0.28, 0.96}, {0.28, -0.96},
                                  {0.96, 0.28}, {0.96, -0.28}, {0.6, 0.8},   {0.6, -0.8},
                                  {0, 1},       {0, -1}};
    /* The lengths of burn to try, as shares of the time that braking would take. */
    static const double shares[] = {0.5, 0.2, 0.9};
    const Vec back = vec_unit(vec_scale(end.vel, -1));
    const double braking_ticks = vec_length(end.vel) / (goal->space.thrust * TICK_SECONDS);
    route->way_out = (Burn){back, 0};
    if (is_way_out(goal, end, route->way_out))
        return true;
    if (!can_miss_walls(&goal->space, end))
        return false;
    for (int i = 0; i < COUNT_OF(shares) * COUNT_OF(swerves); i++) {
        const double ticks = shares[i / COUNT_OF(swerves)] * braking_ticks;
        route->way_out = (Burn){vec_rotate(back, swerves[i % COUNT_OF(swerves)]),
                                (int)lesser(ticks, BURN_MAX_TICKS)};
        if (is_way_out(goal, end, route->way_out))
            return true;
    }
    return false;
}

/* Flies the legs from `first` on, starting at marks[first], and stores the end of leg i in marks[i
 * + 1]. */
static bool fly_from(const RouteGoal *goal, Route *route, int first, bool aim, RoutePoint *marks)
{
    for (int i = first; i < route->count; i++) {
        marks[i + 1] = marks[i];
        if (!route_fly_leg(goal, &route->legs[i], i, aim, &marks[i + 1]))
            return false;
    }
    return true;
}

static bool is_clear_from(const RouteGoal *goal, const Route *route, int first,
                          const RoutePoint *marks)
{
    for (int i = first; i < route->count; i++)
        if (!route_leg_is_clear(goal, &route->legs[i], marks[i].body))
            return false;
    return true;
}

double route_cost(const RouteGoal *goal, Route *route, bool aim)
{
    RoutePoint marks[ROUTE_LEGS + 1] = {{.body = goal->start}};
    const RoutePoint *end = &marks[route->count];
    if (route->count == 0 || !fly_from(goal, route, 0, aim, marks) ||
        !is_clear_from(goal, route, 0, marks) ||
        (aim && !route_find_way_out(goal, route, end->body)))
        return INFINITY;
    return route_point_cost(end);
}

static int whole_ticks(double ticks)
{
    return (int)clamp(ticks + 0.5, 0, BURN_MAX_TICKS);
}

/* Returns a random change of at most `max_size` either way, which is usually small. */
static double random_change(Rng *rng, double max_size)
{
    const double size = rng_between(rng, -1, 1);
    return max_size * size * size * size;
}

static void mutate_leg(RouteLeg *leg, Rng *rng)
{
    const int which = rng_below(rng, LEG_FREE_BURNS);
    const int kind = rng_below(rng, 8);
    Burn *burn = &leg->burns[which];
    if (burn->ticks == 0) /* a burn that is used up takes the next burn's direction */
        burn->direction = leg->burns[which + 1].direction;
    if (kind < 5)
        burn->direction =
            vec_unit(vec_step(burn->direction, vec_left(burn->direction), random_change(rng, 0.7)));
    if (kind >= 3) {
        const int ticks = whole_ticks(burn->ticks + random_change(rng, 40));
        if (kind == 7)
            leg->burns[1 - which].ticks =
                whole_ticks(leg->burns[1 - which].ticks + burn->ticks - ticks);
        burn->ticks = ticks;
    }
}

double route_improve(const RouteGoal *goal, Route *route, Rng *rng, int trials)
{
    RoutePoint marks[ROUTE_LEGS + 1] = {{.body = goal->start}};
    Route current = *route;
    const int count = route->count;
    if (count == 0 || !fly_from(goal, &current, 0, false, marks) ||
        !is_clear_from(goal, &current, 0, marks))
        return INFINITY;
    double cost = route_point_cost(&marks[count]);
    double best = cost;
    for (int trial = 0; trial < trials; trial++) {
        RoutePoint tried[ROUTE_LEGS + 1];
        Route changed = current;
        const int first = rng_below(rng, count);
        const double allowance =
            START_TEMPERATURE * (trials - trial) / trials * rng_between(rng, 0, 1);
        mutate_leg(&changed.legs[first], rng);
        tried[first] = marks[first];
        if (!fly_from(goal, &changed, first, true, tried) ||
            route_point_cost(&tried[count]) > cost + allowance ||
            !is_clear_from(goal, &changed, first, tried) ||
            !(is_way_out(goal, tried[count].body, changed.way_out) ||
              (trial % NEW_WAY_OUT_EVERY == 0 &&
               route_find_way_out(goal, &changed, tried[count].body))))
            continue;
        current = changed;
        memcpy(marks + first, tried + first, (size_t)(count - first + 1) * sizeof *marks);
        cost = route_point_cost(&marks[count]);
        if (cost < best) {
            best = cost;
            *route = current;
        }
    }
    return best;
}

static Burn *first_burn(RouteLeg *leg)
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

bool route_next_thrust(Route *route, Vec *thrust)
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

/* A cubic's duration starts at MIN_CUBIC_SECONDS and is multiplied by STRETCH, up to 6.5 s. Finer
 * steps fit better, and cost more CPU. */
enum { MAX_STRETCHES = 40 };

#define MIN_CUBIC_SECONDS 0.3
#define STRETCH 1.08

static Vec random_arrival(Vec way, Vec onward, Rng *rng)
{
    const Vec blend = vec_step(vec_scale(vec_unit(way), rng_between(rng, 0, 1)), onward, 0.6);
    const Vec scatter = rng_point(rng, -0.7, 0.7);
    return vec_scale(vec_add(blend, scatter), rng_between(rng, 0.03, 0.17));
}

/* Let e be the distance left over at the mean velocity, and c the change of velocity. The cubic's
 * acceleration runs linearly from c/t + 6e/t^2 to c/t - 6e/t^2, and its mean square is c^2/t^2 +
 * 12e^2/t^4. The time t is stretched until the engine can give that. */
void leg_guess_cubic(RouteLeg *leg, Body from, Vec onward, double thrust, Rng *rng)
{
    const Vec way = vec_sub(leg->target, from.pos);
    const Vec arrival = random_arrival(way, onward, rng);
    const Vec change = vec_sub(arrival, from.vel);
    const Vec mean = vec_scale(vec_add(arrival, from.vel), 0.5);
    double t = MIN_CUBIC_SECONDS;
    Vec excess = vec_step(way, mean, -t);
    for (int i = 0; i < MAX_STRETCHES; i++) {
        if (12 * vec_dot(excess, excess) <=
            (thrust * thrust * t * t - vec_dot(change, change)) * t * t)
            break;
        t *= STRETCH;
        excess = vec_step(way, mean, -t);
    }
    const double share = rng_between(rng, 0.2, 0.36);
    const Vec swerve = rng_point(rng, -0.55 * thrust, 0.55 * thrust);
    for (int i = 0; i < LEG_FREE_BURNS; i++) {
        const double phase = (i + 0.5) * share;
        const Vec pull = vec_step(vec_scale(change, 1 / t), excess, (6 - 12 * phase) / (t * t));
        leg->burns[i] = (Burn){vec_unit(vec_step(pull, swerve, i ? -1 : 1)),
                               (int)(share * t * TICKS_PER_SECOND)};
    }
}

void leg_guess_random(RouteLeg *leg, Burn direct, Rng *rng)
{
    /* Both burns get the same direction, so that annealing can later bend one of them. */
    const Vec direction =
        vec_unit(vec_step(vec_unit(rng_point(rng, -1, 1)), direct.direction, 0.8));
    const int half = (int)(direct.ticks * rng_between(rng, 0.05, 0.45));
    leg->burns[0] = leg->burns[1] = (Burn){direction, half};
}
