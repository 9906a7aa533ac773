#include "games/asteroids/state.h"

#include "engine/torus.h"

#include <assert.h>

enum { EXTRA_LIFE_POINTS = 10000 };

const char *const ASTEROIDS_RULES_NAMES[] = {"arcade", "classic", NULL};
const char *const ENEMY_MODE_NAMES[] = {"drifting", "following", "fleeing", NULL};
static const char *const STATUS_NAMES[] = {"playing", "lost", "won", NULL};
static const char *const SIZE_NAMES[] = {"small", "medium", "large", NULL};

/* The speed limit, with room for its rounding. */
#define BODY_FIELDS(Type)                                                    \
    VEC_FIELDS("coordinates", Type, body.pos, 0, 1),                         \
        VEC_FIELDS("velocities", Type, body.vel, -ASTEROIDS_SPEED_LIMIT - 1, \
                   ASTEROIDS_SPEED_LIMIT + 1)

static const Field GAME_FIELDS[] = {
    CHOICE_FIELD("rules", Asteroids, rules, ASTEROIDS_RULES_NAMES),
    CHOICE_FIELD("status", Asteroids, status, STATUS_NAMES),
    WHOLE_FIELD("seed", Asteroids, seed),
    WHOLE_FIELD("generator", Asteroids, rng.state),
    INT_FIELD("tick", Asteroids, tick, 0, ASTEROIDS_COUNTER_LIMIT),
    INT_FIELD("next id", Asteroids, next_id, 0, ASTEROIDS_COUNTER_LIMIT),
    {0},
};

static const Field PROGRESS_FIELDS[] = {
    INT_FIELD("score", Asteroids, score, 0, ASTEROIDS_COUNTER_LIMIT),
    INT_FIELD("lives", Asteroids, lives, 0, MOST_LIVES),
    INT_FIELD("wave", Asteroids, wave, 1, ASTEROIDS_COUNTER_LIMIT),
    INT_FIELD("lull", Asteroids, wave_gap_ticks, 0, WAVE_GAP_TICKS),
    INT_FIELD("small rocks owed", Asteroids, waiting[ROCK_SMALL], 0, ASTEROIDS_COUNTER_LIMIT),
    INT_FIELD("medium rocks owed", Asteroids, waiting[ROCK_MEDIUM], 0, ASTEROIDS_COUNTER_LIMIT),
    INT_FIELD("large rocks owed", Asteroids, waiting[ROCK_LARGE], 0, ASTEROIDS_COUNTER_LIMIT),
    {0},
};

static const Field SHIP_FIELDS[] = {
    BODY_FIELDS(Ship),
    REAL_FIELD("heading", Ship, heading, 0, 360),
    INT_FIELD("thrust", Ship, thrust, -1, 1),
    INT_FIELD("reload", Ship, reload_ticks, 0, SHIP_RELOAD_TICKS),
    INT_FIELD("away", Ship, away_ticks, 0, SHIP_AWAY_TICKS),
    INT_FIELD("shield", Ship, shield_ticks, 0, SHIP_SHIELD_TICKS),
    {0},
};

static const Field ROCK_FIELDS[] = {
    BODY_FIELDS(Rock),
    REAL_FIELD("radii of rocks", Rock, radius, 0.001, 0.25),
    CHOICE_FIELD("size", Rock, size, SIZE_NAMES),
    INT_FIELD("id", Rock, id, 0, ASTEROIDS_COUNTER_LIMIT),
    {0},
};

static const Field BULLET_FIELDS[] = {
    BODY_FIELDS(Bullet),
    SWITCH_FIELD("hostile", Bullet, hostile),
    {0},
};

static const Field ENEMY_FIELDS[] = {
    BODY_FIELDS(Enemy),
    CHOICE_FIELD("mood", Enemy, mode, ENEMY_MODE_NAMES),
    INT_FIELD("flight", Enemy, flee_ticks, 0, ENEMY_FLEE_TICKS),
    INT_FIELD("reload", Enemy, reload_ticks, 0, ENEMY_RELOAD_TICKS),
    INT_FIELD("hits", Enemy, hits, 0, ENEMY_ARMOUR),
    {0},
};

const Record ASTEROIDS_SCHEMA[] = {
    RECORD("field", GAME_FIELDS),
    RECORD("progress", PROGRESS_FIELDS),
    RECORD_AT("ship", SHIP_FIELDS, Asteroids, ship),
    RECORD_LIST("rock", ROCK_FIELDS, Asteroids, rocks, rock_count),
    RECORD_LIST("bullet", BULLET_FIELDS, Asteroids, bullets, bullet_count),
    RECORD_LIST("enemy", ENEMY_FIELDS, Asteroids, enemies, enemy_count),
    {0},
};

bool asteroids_fire(Asteroids *field, Vec from, Vec direction, bool hostile)
{
    if (field->bullet_count == MOST_BULLETS || vec_is_zero(direction))
        return false;
    field->bullets[field->bullet_count++] =
        (Bullet){{from, vec_scale(direction, BULLET_SPEED)}, hostile};
    return true;
}

Vec asteroids_far_spot(Asteroids *field, double distance)
{
    assert(distance < 0.5);
    Vec spot;
    do
        spot = rng_point(&field->rng, 0, 1);
    while (vec_length(torus_offset(field->ship.body.pos, spot)) < distance);
    return spot;
}

void asteroids_award(Asteroids *field, int points)
{
    const int before = field->score;
    field->score = int_min(before + points, ASTEROIDS_COUNTER_LIMIT);
    if (field->rules == RULES_ARCADE &&
        field->score / EXTRA_LIFE_POINTS > before / EXTRA_LIFE_POINTS)
        field->lives = int_min(field->lives + 1, MOST_LIVES);
}
