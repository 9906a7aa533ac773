#include "games/asteroids/state.h"

#include "engine/torus.h"

const char *const ASTEROIDS_RULES_NAMES[] = {"arcade", "classic", "timed", NULL};
const char *const ENEMY_MODE_NAMES[] = {"drifting", "following", "fleeing", NULL};
const char *const ROCK_SIZE_NAMES[] = {"small", "medium", "large", NULL};
const char *const ROCK_KIND_NAMES[] = {"stone", "iron", "explosive", "gold", NULL};
const char *const PICKUP_NAMES[] = {"shield", "triple", "freeze", NULL};
static const char *const STATUS_NAMES[] = {"playing", "lost", "won", NULL};
static const char *const ENEMY_KIND_NAMES[] = {"sentry", "saucer", "mothership", NULL};

#define REVISION_2 .since = 3, .hashed_from = 2
#define FEAT_FIELD(name, member) INT_FIELD(name, Feats, member, 0, ASTEROIDS_COUNTER_LIMIT)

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
    INT_FIELD("revision", Asteroids, revision, 1, ASTEROIDS_REVISION, REVISION_2, .older = 1),
    SWITCH_FIELD("last wave", Asteroids, last_wave, REVISION_2),
    SWITCH_FIELD("calm", Asteroids, calm, REVISION_2),
    SWITCH_FIELD("unarmed", Asteroids, unarmed, REVISION_2),
    {0},
};

static const Field PROGRESS_FIELDS[] = {
    INT_FIELD("score", Asteroids, score, 0, ASTEROIDS_COUNTER_LIMIT),
    INT_FIELD("lives", Asteroids, lives, 0, MAX_LIVES),
    INT_FIELD("wave", Asteroids, wave, 1, ASTEROIDS_COUNTER_LIMIT),
    INT_FIELD("lull", Asteroids, wave_gap_ticks, 0, WAVE_GAP_TICKS),
    INT_FIELD("small rocks owed", Asteroids, waiting[ROCK_SMALL], 0, ASTEROIDS_COUNTER_LIMIT),
    INT_FIELD("medium rocks owed", Asteroids, waiting[ROCK_MEDIUM], 0, ASTEROIDS_COUNTER_LIMIT),
    INT_FIELD("large rocks owed", Asteroids, waiting[ROCK_LARGE], 0, ASTEROIDS_COUNTER_LIMIT),
    INT_FIELD("stall", Asteroids, stall_ticks, 0, STALL_TICKS, REVISION_2),
    INT_FIELD("freeze", Asteroids, freeze_ticks, 0, POWER_TICKS, REVISION_2),
    {0},
};

static const Field FEAT_FIELDS[] = {
    FEAT_FIELD("shots", shots),
    FEAT_FIELD("hits", hits),
    FEAT_FIELD("misses", misses),
    FEAT_FIELD("best streak", best_streak),
    FEAT_FIELD("rocks", rocks),
    FEAT_FIELD("saucers", saucers),
    FEAT_FIELD("motherships", motherships),
    FEAT_FIELD("waves", waves),
    FEAT_FIELD("ships lost", ships_lost),
    FEAT_FIELD("pick-ups", pickups),
    FEAT_FIELD("jumps", jumps),
    FEAT_FIELD("turning", turning_ticks),
    FEAT_FIELD("thrusting", thrusting_ticks),
    {0},
};

#define EVERY_SHIPS_FIELDS                                                   \
    BODY_FIELDS(Ship), REAL_FIELD("heading", Ship, heading, 0, 360),         \
        INT_FIELD("thrust", Ship, thrust, -1, 1),                            \
        INT_FIELD("reload", Ship, reload_ticks, 0, SHIP_RELOAD_TICKS),       \
        INT_FIELD("away", Ship, away_ticks, 0, WRECK_TICKS),                 \
        INT_FIELD("shield", Ship, shield_ticks, 0, POWER_TICKS),             \
        INT_FIELD("triple", Ship, triple_ticks, 0, POWER_TICKS, REVISION_2), \
        INT_FIELD("jump", Ship, jump_ticks, 0, JUMP_TICKS, REVISION_2),      \
        INT_FIELD("heat", Ship, heat_ticks, 0, JUMP_HEAT_TICKS, REVISION_2), \
        INT_FIELD("streak", Ship, streak, 0, ASTEROIDS_COUNTER_LIMIT, REVISION_2)

static const Field SHIP_FIELDS[] = {EVERY_SHIPS_FIELDS, {0}};

/* A game with one ship has no such line, so the hash can cover what is added here. */
static const Field PARTNER_FIELDS[] = {
    EVERY_SHIPS_FIELDS,
    INT_FIELD("points", Ship, points, 0, ASTEROIDS_COUNTER_LIMIT, .since = 4, .hashed_from = 2),
    {0},
};

static const Field ROCK_FIELDS[] = {
    BODY_FIELDS(Rock),
    REAL_FIELD("radii of rocks", Rock, radius, 0.001, 0.25),
    CHOICE_FIELD("size", Rock, size, ROCK_SIZE_NAMES),
    INT_FIELD("id", Rock, id, 0, ASTEROIDS_COUNTER_LIMIT),
    CHOICE_FIELD("kind", Rock, kind, ROCK_KIND_NAMES, REVISION_2),
    INT_FIELD("hits", Rock, hits, 0, IRON_ARMOUR - 1, REVISION_2),
    INT_FIELD("fuse", Rock, fuse_ticks, 0, FUSE_TICKS, REVISION_2),
    INT_FIELD("lit by", Rock, lit_by, 0, MAX_SHIPS - 1, REVISION_2),
    {0},
};

static const Field BULLET_FIELDS[] = {
    BODY_FIELDS(Bullet),
    SWITCH_FIELD("hostile", Bullet, hostile),
    INT_FIELD("owner", Bullet, owner, 0, MAX_SHIPS - 1, REVISION_2),
    SWITCH_FIELD("spare", Bullet, spare, REVISION_2),
    {0},
};

static const Field ENEMY_FIELDS[] = {
    BODY_FIELDS(Enemy),
    CHOICE_FIELD("mood", Enemy, mode, ENEMY_MODE_NAMES),
    INT_FIELD("flight", Enemy, flee_ticks, 0, ENEMY_FLEE_TICKS),
    INT_FIELD("reload", Enemy, reload_ticks, 0, ENEMY_LONGEST_RELOAD_TICKS),
    INT_FIELD("hits", Enemy, hits, 0, MOTHERSHIP_MAX_ARMOUR),
    CHOICE_FIELD("kind", Enemy, kind, ENEMY_KIND_NAMES, REVISION_2),
    {0},
};

static const Field PICKUP_FIELDS[] = {
    BODY_FIELDS(Pickup),
    CHOICE_FIELD("kind", Pickup, kind, PICKUP_NAMES),
    INT_FIELD("time", Pickup, ticks, 0, PICKUP_TICKS),
    {0},
};

const Record ASTEROIDS_SCHEMA[] = {
    RECORD("field", GAME_FIELDS),
    RECORD("progress", PROGRESS_FIELDS),
    RECORD_AT("feats", FEAT_FIELDS, Asteroids, feats, REVISION_2),
    RECORD_AT("ship", SHIP_FIELDS, Asteroids, ships),
    {"partner", PARTNER_FIELDS, offsetof(Asteroids, ships) + sizeof(Ship), sizeof(Ship),
     offsetof(Asteroids, partner_count), MAX_SHIPS - 1, REVISION_2},
    RECORD_LIST("rock", ROCK_FIELDS, Asteroids, rocks, rock_count),
    RECORD_LIST("bullet", BULLET_FIELDS, Asteroids, bullets, bullet_count),
    RECORD_LIST("enemy", ENEMY_FIELDS, Asteroids, enemies, enemy_count),
    RECORD_LIST("pickup", PICKUP_FIELDS, Asteroids, pickups, pickup_count, REVISION_2),
    {0},
};

bool asteroids_add_bullet(Asteroids *field, Bullet bullet)
{
    if (field->bullet_count == MAX_BULLETS || vec_is_zero(bullet.body.vel))
        return false;
    field->bullets[field->bullet_count++] = bullet;
    return true;
}

int asteroids_nearest_ship(const Asteroids *field, Vec spot)
{
    int nearest = NO_SEAT;
    double least = INFINITY;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        const double distance = vec_length(torus_offset(spot, field->ships[seat].body.pos));
        if (asteroids_has_ship(field, seat) && distance < least) {
            nearest = seat;
            least = distance;
        }
    }
    return nearest;
}

static bool is_near_a_ship(const Asteroids *field, Vec spot, double distance)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (vec_length(torus_offset(field->ships[seat].body.pos, spot)) < distance)
            return true;
    return false;
}

Vec asteroids_far_spot(Asteroids *field, double distance)
{
    const int most_tries = 1000;
    /* Several ships can cover the whole field, so each try settles for a little less. */
    const double easing = asteroids_is_crew(field) ? 0.99 : 1;
    Vec spot = rng_point(&field->rng, 0, 1);
    for (int tries = 1; tries < most_tries && is_near_a_ship(field, spot, distance); tries++) {
        spot = rng_point(&field->rng, 0, 1);
        distance *= easing;
    }
    return spot;
}
