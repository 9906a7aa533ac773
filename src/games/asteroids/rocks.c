#include "games/asteroids/rocks.h"

#include "games/asteroids/enemy.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/voyage/upgrades.h"

#include <assert.h>

enum { FASTEST_WAVE = 10 };

/* In a voyage the enemies are the quarry, and rocks pay little. Nothing there harms a ship without
 * half a second's warning, and that includes the pieces of a rock. */
enum { VOYAGE_POINTS_DIVISOR = 10, SPLINTER_TICKS = 60 };

/* These limit how full a crew's field gets, counted in the small rocks that its rocks would break
 * into. A fuller field is harder for each ship, and costs bytes. */
enum { MAX_PIECES = 16, PIECES_PER_PARTNER = 4, DENSEST_WAVE = 40 };

#define PULLED_MAX_SPEED 0.11 /* the most that a star or the wind makes of a rock's speed */

static const struct {
    double radius;
    double speed; /* in the first wave; each later wave adds 8%, up to FASTEST_WAVE */
    int points;
    /* The points for the rock and all its pieces, so that a blast costs the player none. */
    int whole_points;
} SIZES[ROCK_SIZES] = {
    [ROCK_SMALL] = {0.021, 0.085, 100, 100},
    [ROCK_MEDIUM] = {0.042, 0.06, 50, 250},
    [ROCK_LARGE] = {0.075, 0.04, 20, 520},
};

static void add_rock(Asteroids *field, Rock rock)
{
    if (field->rock_count == MAX_ROCKS) {
        asteroids_increment(&field->waiting[rock.size]);
        return;
    }
    rock.id = asteroids_new_id(field);
    field->rocks[field->rock_count++] = rock;
}

double rocks_radius(RockSize size)
{
    return SIZES[size].radius;
}

int rocks_most_points(const Rock *rock)
{
    const int extra_hits = rock->kind == ROCK_IRON ? IRON_ARMOUR - 1 : 0;
    return SIZES[rock->size].whole_points + extra_hits * SIZES[rock->size].points;
}

void rocks_add(Asteroids *field, Body body, RockKind kind, RockSize size)
{
    add_rock(field, (Rock){body, SIZES[size].radius, size, .kind = kind});
}

static Vec random_velocity(Asteroids *field, Vec direction, RockSize size)
{
    const int wave = asteroids_is_voyage(field) ? 1 + asteroids_depth(field) : field->wave;
    const double wave_factor = 1 + 0.08 * (int_min(wave, FASTEST_WAVE) - 1);
    const double speed = SIZES[size].speed * wave_factor * rng_between(&field->rng, 0.7, 1.3);
    return vec_scale(direction, lesser(speed, ROCK_MAX_SPEED));
}

void rocks_add_far(Asteroids *field, RockKind kind, RockSize size)
{
    const Vec pos = asteroids_spot_far_from_ships(field, SPAWN_DISTANCE);
    if (asteroids_rulebook(field)->waves) {
        const Vec direction = rng_direction(&field->rng);
        rocks_add(field, (Body){pos, random_velocity(field, direction, size)}, kind, size);
        return;
    }
    const Vec vel = rng_point(&field->rng, -ROCK_MAX_SPEED, ROCK_MAX_SPEED);
    add_rock(field, (Rock){{pos, vel}, rng_between(&field->rng, ROCK_MIN_RADIUS, ROCK_MAX_RADIUS)});
}

/* Removes a rock and scores it for the seat. The last rock in the array moves to `index`. */
static void destroy_rock(Asteroids *field, int index, int seat, int points)
{
    const Vec place = field->rocks[index].body.pos;
    if (field->rocks[index].kind == ROCK_GOLD)
        pickups_drop(field, field->rocks[index].body);
    field->rocks[index] = field->rocks[--field->rock_count];
    asteroids_increment(&field->tally.rocks);
    score_award(field, seat, asteroids_is_voyage(field) ? points / VOYAGE_POINTS_DIVISOR : points);
    upgrades_react(ON_KILL, &(Trigger){field, seat, .at = place});
}

static void light_fuse(Rock *rock, int seat)
{
    if (rock->fuse_ticks > 0)
        return;
    rock->fuse_ticks = FUSE_TICKS;
    rock->lit_by = seat;
}

static bool is_in_blast(Vec centre, Body body)
{
    return vec_length(torus_offset(centre, body.pos)) <= BLAST_RADIUS;
}

static void explode(Asteroids *field, int index)
{
    const Vec centre = field->rocks[index].body.pos;
    const int seat = field->rocks[index].lit_by;
    destroy_rock(field, index, seat, SIZES[ROCK_SMALL].points);
    for (int i = field->rock_count - 1; i >= 0; i--) {
        Rock *rock = &field->rocks[i];
        if (is_in_blast(centre, rock->body) && rock->kind == ROCK_EXPLOSIVE)
            light_fuse(rock, seat);
        else if (is_in_blast(centre, rock->body))
            destroy_rock(field, i, seat, SIZES[rock->size].whole_points);
    }
    for (int i = field->enemy_count - 1; i >= 0; i--)
        if (is_in_blast(centre, field->enemies[i].body))
            enemy_hit(field, i, (Blow){seat});
    /* A blast harms only the ship that lit the fuse, just as a shot never harms a partner. */
    if (seat < asteroids_ship_count(field) && ship_is_vulnerable(field, seat) &&
        is_in_blast(centre, field->ships[seat].body))
        ship_destroy(field, seat);
}

/* At most one rock explodes in a tick, since a blast reorders the array. The others wait a tick. */
static void burn_fuses(Asteroids *field)
{
    int due = -1;
    for (int i = 0; i < field->rock_count; i++) {
        if (field->rocks[i].fuse_ticks == 1)
            due = i;
        field->rocks[i].fuse_ticks -= field->rocks[i].fuse_ticks > 1;
    }
    if (due >= 0)
        explode(field, due);
}

/* Whether a waiting rock may enter. A crew's larger waves come a few rocks at a time, or they would
 * leave no space to fly in. */
static bool has_room(const Asteroids *field)
{
    int pieces = 0;
    if (!asteroids_is_crew(field))
        return field->rock_count < MAX_ROCKS;
    for (int i = 0; i < field->rock_count; i++)
        pieces += 1 << field->rocks[i].size;
    return pieces < MAX_PIECES + PIECES_PER_PARTNER * field->partner_count +
                        int_min(field->wave, DENSEST_WAVE) / 2;
}

/* Returns whether the rock is still there, and has not fallen into a star. */
static bool move_rock(const Asteroids *field, Rock *rock)
{
    const Vec pull = vec_add(asteroids_gravity(field, rock->body.pos), field->sector.wind);
    rock->harmless_ticks -= rock->harmless_ticks > 0;
    if (rock->arriving_ticks > 0 || field->freeze_ticks > 0) {
        rock->arriving_ticks -= rock->arriving_ticks > 0;
        rock->body.pos = asteroids_confine(field, rock->body.pos);
        return true;
    }
    if (!vec_is_zero(pull))
        rock->body.vel = vec_limit(vec_step(rock->body.vel, pull, TICK_SECONDS), PULLED_MAX_SPEED);
    const Rebound flight = asteroids_move(field, rock->body, rock->radius, true);
    rock->body = flight.body;
    return flight.obstacle == NO_OBSTACLE ||
           field->sector.obstacles[flight.obstacle].kind != OBSTACLE_STAR;
}

void rocks_advance(Asteroids *field)
{
    for (int i = field->rock_count - 1; i >= 0; i--)
        if (!move_rock(field, &field->rocks[i]))
            field->rocks[i] = field->rocks[--field->rock_count];
    burn_fuses(field);
    for (int size = 0; size < ROCK_SIZES; size++) {
        if (field->waiting[size] > 0 && has_room(field)) {
            field->waiting[size]--;
            rocks_add_far(field, ROCK_STONE, (RockSize)size);
        }
    }
}

/* The halves fly apart, keep some of the parent's heading, and start inside the parent's
 * outline. */
static void add_halves(Asteroids *field, const Rock *rock)
{
    const RockSize size = (RockSize)(rock->size - 1);
    const Vec apart = rng_direction(&field->rng);
    for (int side = -1; side <= 1; side += 2) {
        const Vec direction =
            vec_unit(vec_step(vec_scale(vec_unit(rock->body.vel), 0.6), apart, side));
        const Vec pos =
            vec_step(rock->body.pos, apart, side * (SIZES[rock->size].radius - SIZES[size].radius));
        const Body body = {asteroids_confine(field, pos), random_velocity(field, direction, size)};
        add_rock(field, (Rock){body, SIZES[size].radius, size,
                               .harmless_ticks = asteroids_is_voyage(field) ? SPLINTER_TICKS : 0});
    }
}

void rocks_hit(Asteroids *field, int index, int seat)
{
    assert(index >= 0 && index < field->rock_count);
    const Rock rock = field->rocks[index];
    field->stall_ticks = 0;
    if (rock.kind == ROCK_EXPLOSIVE) {
        light_fuse(&field->rocks[index], seat);
    } else if (rock.kind == ROCK_IRON && rock.hits + 1 < IRON_ARMOUR) {
        field->rocks[index].hits++;
    } else {
        destroy_rock(field, index, seat, SIZES[rock.size].points * (1 + rock.hits));
        if (rock.size != ROCK_SMALL)
            add_halves(field, &rock);
    }
}

int rocks_remaining(const Asteroids *field)
{
    int count = field->rock_count;
    for (int size = 0; size < ROCK_SIZES; size++)
        count = int_min(count + field->waiting[size], ASTEROIDS_MAX_COUNT);
    return count;
}
