#include "support/careful.h"

#include "engine/burn.h"
#include "engine/collide.h"
#include "engine/steer.h"

enum {
    QUICKEST_TICKS = 25,
    SLOWEST_TICKS = 40,
    FORECAST_TICKS = 160, /* how far ahead the person reads a ball's path */
    FORECAST_STEP_TICKS = 20,
};

#define TURNING_SPEED 0.04
#define GLANCE_SECONDS 0.5 /* the eye judges a ball from where it will be after this long */
#define ON_PATH 0.05       /* a fuel within about a row of a path seems to lie on it */
#define PLAINLY_NEARER 0.6 /* a distance is plainly the shorter below this share of the other */
#define SIDESTEP_ROOM 0.12 /* the free way that a sidestep needs */

static double length_of(const CarefulPerson *person, Vec from)
{
    double length = 0;
    for (int i = 0; i < person->route_count; i++)
        length += vec_distance(i > 0 ? person->route[i - 1] : from, person->route[i]);
    return length;
}

/* Flies any stretch of the route backwards if that makes it shorter. */
static bool uncross(CarefulPerson *person, Vec from)
{
    for (int first = 0; first < person->route_count; first++) {
        for (int last = first + 1; last < person->route_count; last++) {
            CarefulPerson other = *person;
            for (int i = first; i <= last; i++)
                other.route[i] = person->route[first + last - i];
            if (length_of(&other, from) < length_of(person, from) - 1e-9) {
                *person = other;
                return true;
            }
        }
    }
    return false;
}

/* Sets a route of `count` fuel, which begins with fuel `first` and goes on from each to the
 * nearest that is left. */
static void trace_route(CarefulPerson *person, Vec from, Arena left, int first, int count)
{
    person->route_count = count;
    for (int i = 0; i < count; i++) {
        const int next =
            i > 0 ? collide_nearest(person->route[i - 1], left.fuel, left.fuel_count) : first;
        person->route[i] = left.fuel[next];
        arena_remove(left.fuel, &left.fuel_count, next);
    }
    while (uncross(person, from)) {
    }
}

CarefulPerson careful_start(const Duel *duel, uint64_t seed)
{
    CarefulPerson person = {.rng = {seed}};
    const Vec start = duel->balls[RED].body.pos;
    const Arena *arena = &duel->arena;
    person.cruise = rng_between(&person.rng, 0.15, 0.25);
    person.passing = rng_between(&person.rng, 0.08, 0.16);
    trace_route(&person, start, *arena, collide_nearest(start, arena->fuel, arena->fuel_count),
                arena->fuel_count);
    return person;
}

static int next_left(const CarefulPerson *person, const Arena *arena, int place)
{
    while (place < person->route_count &&
           collide_any(person->route[place], arena->fuel, arena->fuel_count, 0) < 0)
        place++;
    return place;
}

static SteeringAction key_towards(Vec wish)
{
    static const SteeringAction keys[3][3] = {
        {STEERING_DOWN_LEFT, STEERING_DOWN, STEERING_DOWN_RIGHT},
        {STEERING_LEFT, STEERING_COAST, STEERING_RIGHT},
        {STEERING_UP_LEFT, STEERING_UP, STEERING_UP_RIGHT}};
    const double edge = 0.3827; /* the sine of half the angle between two keys */
    const Vec unit = vec_unit(wish);
    return keys[1 + (unit.y > edge) - (unit.y < -edge)][1 + (unit.x > edge) - (unit.x < -edge)];
}

Vec careful_head_for(const CarefulPerson *person, const Duel *duel, int side, Vec target,
                     double arrival)
{
    const Space space = duel_space(duel);
    const Body body = duel->balls[side].body;
    if (steer_find_way(&space, body.pos, target, &target) == WAY_ROUND)
        arrival = TURNING_SPEED;
    return steer_to(&space, body, target, (Pace){person->cruise, arrival});
}

Vec careful_follow_route(const CarefulPerson *person, const Duel *duel, int side)
{
    const Vec pos = duel->balls[side].body.pos;
    const int place = next_left(person, &duel->arena, 0);
    const int after = next_left(person, &duel->arena, place + 1);
    const Vec target = person->route[place];
    double straightness = 1;
    if (after < person->route_count)
        straightness = (1 + vec_dot(vec_unit(vec_sub(target, pos)),
                                    vec_unit(vec_sub(person->route[after], target)))) /
                       2;
    return careful_head_for(person, duel, side, target,
                            TURNING_SPEED + (person->passing - TURNING_SPEED) * straightness);
}

static int next_wait(CarefulPerson *person)
{
    return QUICKEST_TICKS + rng_below(&person->rng, SLOWEST_TICKS - QUICKEST_TICKS + 1);
}

SteeringAction careful_key(CarefulPerson *person, const Duel *duel, int *wait)
{
    *wait = next_wait(person);
    return key_towards(careful_follow_route(person, duel, RED));
}

static Vec position_soon(Body body)
{
    return vec_step(body.pos, body.vel, GLANCE_SECONDS);
}

/* Whether the ball's forecast, in which it keeps its thrust, leads over the fuel. */
static bool on_forecast(const Duel *duel, int side, Vec fuel)
{
    const Space space = duel_space(duel);
    const Ball *ball = &duel->balls[side];
    const Vec thrust = vec_unit(ball->acceleration);
    for (int ticks = 0; ticks <= FORECAST_TICKS; ticks += FORECAST_STEP_TICKS)
        if (collide_circles(burn_fly(&space, ball->body, thrust, ticks).pos, fuel, ON_PATH))
            return true;
    return false;
}

/* Whether the opponent is making for the fuel, and is plainly the nearer to it. */
static bool plainly_theirs(const Duel *duel, int side, Vec fuel)
{
    const Vec own = position_soon(duel->balls[side].body);
    const Vec other = position_soon(duel->balls[duel_other(side)].body);
    return vec_distance(other, fuel) < PLAINLY_NEARER * vec_distance(own, fuel) &&
           on_forecast(duel, duel_other(side), fuel);
}

void careful_choose_route(CarefulPerson *person, const Duel *duel, int side, Arena open)
{
    const Vec from = position_soon(duel->balls[side].body);
    const int needed = (duel->arena.fuel_count - duel_lead(duel, side)) / 2 + 1;
    for (int i = open.fuel_count - 1; i >= 0 && open.fuel_count > 1; i--)
        if (plainly_theirs(duel, side, open.fuel[i]))
            arena_remove(open.fuel, &open.fuel_count, i);
    person->fuel_seen = duel->arena.fuel_count;
    for (int first = 0; first < open.fuel_count; first++) {
        CarefulPerson other = *person;
        trace_route(&other, from, open, first, int_min(needed, open.fuel_count));
        if (first == 0 || length_of(&other, from) < length_of(person, from))
            *person = other;
    }
}

static bool route_is_outdated(const CarefulPerson *person, const Duel *duel, int side)
{
    bool outdated = person->fuel_seen != duel->arena.fuel_count;
    for (int i = 0; i < person->route_count; i++)
        outdated = outdated || plainly_theirs(duel, side, person->route[i]);
    return outdated;
}

/* Thrusts across the hunter's approach, to the side on which it would already miss, unless a wall
 * or a mine leaves no room there. */
static Vec sidestep(const Duel *duel, int side)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    const Body hunter = duel->balls[duel_other(side)].body;
    const Vec away = vec_sub(own.pos, hunter.pos);
    const Vec approach = vec_sub(hunter.vel, own.vel);
    if (vec_dot(approach, away) <= 0)
        return away;
    const Vec across =
        vec_scale(vec_left(vec_unit(approach)), vec_cross(approach, away) >= 0 ? 1 : -1);
    const Vec end = vec_step(own.pos, across, SIDESTEP_ROOM);
    const bool blocked = collide_wall(end, BALL_RADIUS) ||
                         collide_any(end, space.mines, space.mine_count, MINE_RADIUS) >= 0;
    return vec_scale(across, blocked ? -1 : 1);
}

static Vec duel_wish(CarefulPerson *person, const Duel *duel, int side)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    const Body other = duel->balls[duel_other(side)].body;
    const int lead = duel_lead(duel, side);
    Vec wish;
    if (person->lesson && person->lesson(person, duel, side, &wish))
        return wish;
    if (lead < 0 && steering_in_danger(own, other))
        return sidestep(duel, side);
    if (!duel_race_decided(duel)) {
        if (route_is_outdated(person, duel, side))
            careful_choose_route(person, duel, side, duel->arena);
        return careful_follow_route(person, duel, side);
    }
    if (lead > 0)
        return careful_head_for(person, duel, side, steer_lead(&space, own, other),
                                person->passing);
    return careful_head_for(person, duel, side, steer_refuge(&space, own, other), 0);
}

SteeringAction careful_duel_key(CarefulPerson *person, const Duel *duel, int side, int *wait)
{
    *wait = next_wait(person);
    return key_towards(duel_wish(person, duel, side));
}
