#include "support/careful.h"

#include "engine/collide.h"
#include "engine/steer.h"

enum { QUICKEST_TICKS = 25, SLOWEST_TICKS = 40 };

#define TURNING_SPEED 0.04

static double length_of(Vec from, const Vec *route)
{
    double length = vec_distance(from, route[0]);
    for (int i = 1; i < ARENA_FUEL; i++)
        length += vec_distance(route[i - 1], route[i]);
    return length;
}

/* Flies any stretch of the route backwards if that makes it shorter. */
static bool uncross(CarefulPerson *person, Vec from)
{
    for (int first = 0; first < ARENA_FUEL; first++) {
        for (int last = first + 1; last < ARENA_FUEL; last++) {
            CarefulPerson other = *person;
            for (int i = first; i <= last; i++)
                other.route[i] = person->route[first + last - i];
            if (length_of(from, other.route) < length_of(from, person->route) - 1e-9) {
                *person = other;
                return true;
            }
        }
    }
    return false;
}

CarefulPerson careful_start(const Duel *duel, uint64_t seed)
{
    CarefulPerson person = {.rng = {seed}};
    const Vec start = duel->balls[RED].body.pos;
    Arena left = duel->arena;
    person.cruise = rng_between(&person.rng, 0.15, 0.25);
    person.passing = rng_between(&person.rng, 0.08, 0.16);
    for (int i = 0; i < ARENA_FUEL; i++) {
        const int nearest =
            collide_nearest(i > 0 ? person.route[i - 1] : start, left.fuel, left.fuel_count);
        person.route[i] = left.fuel[nearest];
        arena_remove(left.fuel, &left.fuel_count, nearest);
    }
    while (uncross(&person, start)) {
    }
    return person;
}

static int next_left(const CarefulPerson *person, const Arena *arena, int place)
{
    while (place < ARENA_FUEL &&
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

SteeringAction careful_key(CarefulPerson *person, const Duel *duel, int *wait)
{
    const Space space = duel_space(duel);
    const Body body = duel->balls[RED].body;
    const int place = next_left(person, &duel->arena, 0);
    const int after = next_left(person, &duel->arena, place + 1);
    const Vec target = person->route[place];
    double straightness = 1;
    if (after < ARENA_FUEL)
        straightness = (1 + vec_dot(vec_unit(vec_sub(target, body.pos)),
                                    vec_unit(vec_sub(person->route[after], target)))) /
                       2;
    const Pace pace = {person->cruise,
                       TURNING_SPEED + (person->passing - TURNING_SPEED) * straightness};
    *wait = QUICKEST_TICKS + rng_below(&person->rng, SLOWEST_TICKS - QUICKEST_TICKS + 1);
    return key_towards(steer_to(&space, body, target, pace));
}
