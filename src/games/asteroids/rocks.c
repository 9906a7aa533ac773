#include "games/asteroids/rocks.h"

#include "engine/torus.h"

#include <assert.h>

enum { FIRST_WAVE_ROCKS = 3, LARGEST_WAVE_ROCKS = 9, FASTEST_WAVE = 10 };

static const struct {
    double radius;
    double speed; /* in the first wave; later ones are 8% faster each, up to FASTEST_WAVE */
    int points;
} SIZES[ROCK_SIZES] = {
    [ROCK_SMALL] = {0.021, 0.085, 100},
    [ROCK_MEDIUM] = {0.042, 0.06, 50},
    [ROCK_LARGE] = {0.075, 0.04, 20},
};

static void add(Asteroids *field, Body body, double radius, RockSize size)
{
    if (field->rock_count == MOST_ROCKS) {
        field->waiting[size] = int_min(field->waiting[size] + 1, ASTEROIDS_COUNTER_LIMIT);
        return;
    }
    field->rocks[field->rock_count++] = (Rock){body, radius, size, field->next_id};
    field->next_id = (field->next_id + 1) % ASTEROIDS_COUNTER_LIMIT;
}

static void add_arcade(Asteroids *field, Vec pos, Vec direction, RockSize size)
{
    const double haste = 1 + 0.08 * (int_min(field->wave, FASTEST_WAVE) - 1);
    const double speed = SIZES[size].speed * haste * rng_between(&field->rng, 0.7, 1.3);
    add(field, (Body){pos, vec_scale(direction, lesser(speed, ROCK_SPEED))}, SIZES[size].radius,
        size);
}

static void add_far(Asteroids *field, RockSize size)
{
    const Vec pos = asteroids_far_spot(field, SPAWN_DISTANCE);
    if (field->rules == RULES_ARCADE) {
        add_arcade(field, pos, rng_direction(&field->rng), size);
        return;
    }
    const Vec vel = rng_point(&field->rng, -ROCK_SPEED, ROCK_SPEED);
    add(field, (Body){pos, vel}, rng_between(&field->rng, ROCK_SMALLEST, ROCK_LARGEST), ROCK_SMALL);
}

void rocks_add_wave(Asteroids *field)
{
    const int grown = int_min(FIRST_WAVE_ROCKS + field->wave - 1, LARGEST_WAVE_ROCKS);
    for (int i = 0; i < (field->rules == RULES_CLASSIC ? CLASSIC_ROCKS : grown); i++)
        add_far(field, ROCK_LARGE);
}

void rocks_advance(Asteroids *field)
{
    for (int i = 0; i < field->rock_count; i++) {
        Body *body = &field->rocks[i].body;
        body->pos = torus_wrap(vec_step(body->pos, body->vel, TICK_SECONDS));
    }
    for (int size = 0; size < ROCK_SIZES; size++) {
        if (field->waiting[size] > 0 && field->rock_count < MOST_ROCKS) {
            field->waiting[size]--;
            add_far(field, (RockSize)size);
        }
    }
}

int rocks_points(RockSize size)
{
    return SIZES[size].points;
}

void rocks_break(Asteroids *field, int index)
{
    assert(index >= 0 && index < field->rock_count);
    const Rock rock = field->rocks[index];
    field->rocks[index] = field->rocks[--field->rock_count];
    asteroids_award(field, rocks_points(rock.size));
    if (rock.size == ROCK_SMALL)
        return;
    const RockSize size = (RockSize)(rock.size - 1);
    /* The halves fly apart, keep some of the parent's heading, and start inside its outline. */
    const Vec apart = rng_direction(&field->rng);
    for (int side = -1; side <= 1; side += 2) {
        const Vec direction =
            vec_unit(vec_step(vec_scale(vec_unit(rock.body.vel), 0.6), apart, side));
        const Vec pos =
            vec_step(rock.body.pos, apart, side * (SIZES[rock.size].radius - SIZES[size].radius));
        add_arcade(field, torus_wrap(pos), direction, size);
    }
}

bool rocks_cleared(const Asteroids *field)
{
    return field->rock_count == 0 && field->waiting[ROCK_SMALL] == 0 &&
           field->waiting[ROCK_MEDIUM] == 0 && field->waiting[ROCK_LARGE] == 0;
}
