#include "games/asteroids/state.h"

#include "engine/torus.h"

const char *const ASTEROIDS_RULES_NAMES[] = {"arcade", "classic", "timed", NULL};
const char *const ENEMY_MODE_NAMES[] = {"drifting", "following", "fleeing", NULL};
const char *const ROCK_SIZE_NAMES[] = {"small", "medium", "large", NULL};
const char *const ROCK_KIND_NAMES[] = {"stone", "iron", "explosive", "gold", NULL};
const char *const PICKUP_NAMES[] = {"shield", "triple", "freeze", NULL};
static const char *const STATUS_NAMES[] = {"playing", "lost", "won", NULL};
static const char *const ENEMY_KIND_NAMES[] = {"sentry", "saucer", "mothership", NULL};

#define ADDED_IN_REVISION_2 .since = 3, .hashed_from = 2
#define TALLY_FIELD(name, member) INT_FIELD(name, AsteroidsTally, member, 0, ASTEROIDS_MAX_COUNT)

/* A velocity's range is the speed limit plus a margin for rounding. */
#define BODY_FIELDS(Type)                                                  \
    VEC_FIELDS("coordinates", Type, body.pos, 0, 1),                       \
        VEC_FIELDS("velocities", Type, body.vel, -ASTEROIDS_MAX_SPEED - 1, \
                   ASTEROIDS_MAX_SPEED + 1)

static const Field GAME_FIELDS[] = {
    CHOICE_FIELD("rules", Asteroids, rules, ASTEROIDS_RULES_NAMES),
    CHOICE_FIELD("status", Asteroids, status, STATUS_NAMES),
    WHOLE_FIELD("seed", Asteroids, seed),
    WHOLE_FIELD("generator", Asteroids, rng.state),
    INT_FIELD("tick", Asteroids, tick, 0, ASTEROIDS_MAX_COUNT),
    INT_FIELD("next id", Asteroids, next_id, 0, ASTEROIDS_MAX_COUNT),
    INT_FIELD("revision", Asteroids, revision, 1, ASTEROIDS_REVISION, ADDED_IN_REVISION_2,
              .older = 1),
    SWITCH_FIELD("last wave", Asteroids, last_wave, ADDED_IN_REVISION_2),
    SWITCH_FIELD("calm", Asteroids, no_stall_saucers, ADDED_IN_REVISION_2),
    SWITCH_FIELD("unarmed", Asteroids, unarmed, ADDED_IN_REVISION_2),
    {0},
};

static const Field PROGRESS_FIELDS[] = {
    INT_FIELD("score", Asteroids, score, 0, ASTEROIDS_MAX_COUNT),
    INT_FIELD("lives", Asteroids, lives, 0, MAX_LIVES),
    INT_FIELD("wave", Asteroids, wave, 1, ASTEROIDS_MAX_COUNT),
    INT_FIELD("lull", Asteroids, wave_gap_ticks, 0, WAVE_GAP_TICKS),
    INT_FIELD("small rocks owed", Asteroids, waiting[ROCK_SMALL], 0, ASTEROIDS_MAX_COUNT),
    INT_FIELD("medium rocks owed", Asteroids, waiting[ROCK_MEDIUM], 0, ASTEROIDS_MAX_COUNT),
    INT_FIELD("large rocks owed", Asteroids, waiting[ROCK_LARGE], 0, ASTEROIDS_MAX_COUNT),
    INT_FIELD("stall", Asteroids, stall_ticks, 0, STALL_TICKS, ADDED_IN_REVISION_2),
    INT_FIELD("freeze", Asteroids, freeze_ticks, 0, POWER_TICKS, ADDED_IN_REVISION_2),
    {0},
};

static const Field TALLY_FIELDS[] = {
    TALLY_FIELD("shots", shots),
    TALLY_FIELD("hits", hits),
    TALLY_FIELD("misses", misses),
    TALLY_FIELD("best streak", best_streak),
    TALLY_FIELD("rocks", rocks),
    TALLY_FIELD("saucers", saucers),
    TALLY_FIELD("motherships", motherships),
    TALLY_FIELD("waves", waves),
    TALLY_FIELD("ships lost", ships_lost),
    TALLY_FIELD("pick-ups", pickups),
    TALLY_FIELD("jumps", jumps),
    TALLY_FIELD("turning", turning_ticks),
    TALLY_FIELD("thrusting", thrusting_ticks),
    {0},
};

#define COMMON_SHIP_FIELDS                                                            \
    BODY_FIELDS(Ship), REAL_FIELD("heading", Ship, heading, 0, 360),                  \
        INT_FIELD("thrust", Ship, thrust, -1, 1),                                     \
        INT_FIELD("reload", Ship, reload_ticks, 0, SHIP_RELOAD_TICKS),                \
        INT_FIELD("away", Ship, away_ticks, 0, WRECK_TICKS),                          \
        INT_FIELD("shield", Ship, shield_ticks, 0, POWER_TICKS),                      \
        INT_FIELD("triple", Ship, triple_ticks, 0, POWER_TICKS, ADDED_IN_REVISION_2), \
        INT_FIELD("jump", Ship, jump_ticks, 0, JUMP_TICKS, ADDED_IN_REVISION_2),      \
        INT_FIELD("heat", Ship, heat_ticks, 0, JUMP_HEAT_TICKS, ADDED_IN_REVISION_2), \
        INT_FIELD("streak", Ship, streak, 0, ASTEROIDS_MAX_COUNT, ADDED_IN_REVISION_2)

static const Field SHIP_FIELDS[] = {COMMON_SHIP_FIELDS, {0}};

/* A game with one ship has no `partner` line, so hashing the newer field changes no older
 * replay. */
static const Field PARTNER_FIELDS[] = {
    COMMON_SHIP_FIELDS,
    INT_FIELD("points", Ship, points, 0, ASTEROIDS_MAX_COUNT, .since = 4, .hashed_from = 2),
    {0},
};

static const Field ROCK_FIELDS[] = {
    BODY_FIELDS(Rock),
    REAL_FIELD("radii of rocks", Rock, radius, 0.001, 0.25),
    CHOICE_FIELD("size", Rock, size, ROCK_SIZE_NAMES),
    INT_FIELD("id", Rock, id, 0, ASTEROIDS_MAX_COUNT),
    CHOICE_FIELD("kind", Rock, kind, ROCK_KIND_NAMES, ADDED_IN_REVISION_2),
    INT_FIELD("hits", Rock, hits, 0, IRON_ARMOUR - 1, ADDED_IN_REVISION_2),
    INT_FIELD("fuse", Rock, fuse_ticks, 0, FUSE_TICKS, ADDED_IN_REVISION_2),
    INT_FIELD("lit by", Rock, lit_by, 0, MAX_SHIPS - 1, ADDED_IN_REVISION_2),
    {0},
};

static const Field BULLET_FIELDS[] = {
    BODY_FIELDS(Bullet),
    SWITCH_FIELD("hostile", Bullet, hostile),
    INT_FIELD("owner", Bullet, owner, 0, MAX_SHIPS - 1, ADDED_IN_REVISION_2),
    SWITCH_FIELD("spare", Bullet, side_shot, ADDED_IN_REVISION_2),
    {0},
};

static const Field ENEMY_FIELDS[] = {
    BODY_FIELDS(Enemy),
    CHOICE_FIELD("mood", Enemy, mode, ENEMY_MODE_NAMES),
    INT_FIELD("flight", Enemy, flee_ticks, 0, ENEMY_FLEE_TICKS),
    INT_FIELD("reload", Enemy, reload_ticks, 0, ENEMY_MAX_RELOAD_TICKS),
    INT_FIELD("hits", Enemy, hits, 0, MOTHERSHIP_MAX_ARMOUR),
    CHOICE_FIELD("kind", Enemy, kind, ENEMY_KIND_NAMES, ADDED_IN_REVISION_2),
    {0},
};

static const Field PICKUP_FIELDS[] = {
    BODY_FIELDS(Pickup),
    CHOICE_FIELD("kind", Pickup, kind, PICKUP_NAMES),
    INT_FIELD("time", Pickup, ticks, 0, PICKUP_TICKS),
    {0},
};

const SchemaLine ASTEROIDS_SCHEMA[] = {
    SCHEMA_LINE("field", GAME_FIELDS),
    SCHEMA_LINE("progress", PROGRESS_FIELDS),
    SCHEMA_LINE_AT("feats", TALLY_FIELDS, Asteroids, tally, ADDED_IN_REVISION_2),
    SCHEMA_LINE_AT("ship", SHIP_FIELDS, Asteroids, ships),
    {"partner", PARTNER_FIELDS, offsetof(Asteroids, ships) + sizeof(Ship), sizeof(Ship),
     offsetof(Asteroids, partner_count), MAX_SHIPS - 1, ADDED_IN_REVISION_2},
    SCHEMA_LIST("rock", ROCK_FIELDS, Asteroids, rocks, rock_count),
    SCHEMA_LIST("bullet", BULLET_FIELDS, Asteroids, bullets, bullet_count),
    SCHEMA_LIST("enemy", ENEMY_FIELDS, Asteroids, enemies, enemy_count),
    SCHEMA_LIST("pickup", PICKUP_FIELDS, Asteroids, pickups, pickup_count, ADDED_IN_REVISION_2),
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

Vec asteroids_spot_far_from_ships(Asteroids *field, double distance)
{
    const int max_tries = 1000;
    /* Several ships can cover the whole field, so for a crew each try accepts a slightly smaller
     * distance. */
    const double shrink = asteroids_is_crew(field) ? 0.99 : 1;
    Vec spot = rng_point(&field->rng, 0, 1);
    for (int tries = 1; tries < max_tries && is_near_a_ship(field, spot, distance); tries++) {
        spot = rng_point(&field->rng, 0, 1);
        distance *= shrink;
    }
    return spot;
}

/* A crew that rescued every wreck would never lose. So each wave shortens the time for a rescue by
 * WRECK_SPEEDUP_TICKS for each partner, since in a larger crew a friend is nearer. */
enum { WRECK_SPEEDUP_TICKS = 8, MIN_WRECK_TICKS = 300 };

#define ARCADE_SHIP_RADIUS 0.028 /* smaller than the classic ship, to fit between split rocks */

static const Rulebook CLASSIC = {
    .turn_rate = 120,
    .ship_radius = 0.05,
    .max_speed = ASTEROIDS_MAX_SPEED,
    .bullet_speed = BULLET_SPEED,
    .lives = 1,
    .max_shots = MAX_BULLETS,
    .first_wave = 1,
};

static const Rulebook ARCADE_REVISION_1 = {
    .turn_rate = 120,
    .ship_radius = ARCADE_SHIP_RADIUS,
    .max_speed = ARCADE_MAX_SPEED,
    .bullet_speed = BULLET_SPEED,
    .lives = 3,
    .extra_life_points = 10000,
    .max_shots = MAX_BULLETS,
    .first_wave = 1,
    .waves = true,
};

/* The numbers that revision 2's arcade and timed rules share. The turn rate keeps up with four
 * quick taps. A fast bullet needs less lead, which is hard to judge in cells. With drag, a tap of
 * thrust moves the ship a fixed distance and needs no opposite tap. A miss flies longer than a hit,
 * so the limit on shots slows spraying but not aiming. */
#define REVISION_2_RULES                                                                \
    .turn_rate = 450, .ship_radius = ARCADE_SHIP_RADIUS, .max_speed = ARCADE_MAX_SPEED, \
    .bullet_speed = 0.9, .drag = 0.6, .max_shots = 2, .waves = true, .extras = true

static const Rulebook ARCADE = {REVISION_2_RULES, .lives = 3, .extra_life_points = 20000,
                                .first_wave = 1};

/* A timed game starts at wave 3, so that three minutes are enough to meet a mothership. */
static const Rulebook TIMED = {REVISION_2_RULES, .first_wave = 3, .ticks = 180 * TICKS_PER_SECOND};

const Rulebook *asteroids_rulebook(const Asteroids *field)
{
    if (field->rules == RULES_CLASSIC)
        return &CLASSIC;
    if (field->rules == RULES_TIMED)
        return &TIMED;
    return field->revision == 1 ? &ARCADE_REVISION_1 : &ARCADE;
}

bool asteroids_is_last_stand(const Asteroids *field)
{
    return asteroids_is_crew(field) && field->lives == 0 && asteroids_rulebook(field)->lives > 0;
}

int asteroids_wreck_ticks(const Asteroids *field)
{
    /* Capped, so that the product cannot overflow. */
    const int waves = int_min(field->wave - 1, WRECK_TICKS);
    return int_max(WRECK_TICKS - WRECK_SPEEDUP_TICKS * waves * field->partner_count,
                   MIN_WRECK_TICKS);
}
