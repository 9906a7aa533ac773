#include "games/asteroids/schema.h"

#include "games/asteroids/earlier/saucers.h"
#include "games/asteroids/enemy_types.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/upgrades.h"

static const char *const STATUS_NAMES[] = {"playing", "lost", "won", NULL};
static const char *const HARM_NAMES[] = {"collision", "shot", "beam", "shell",
                                         "rock",      "mine", "star", NULL};

#define ADDED_IN_REVISION_3 .since = 7, .hashed_from = 3
#define ADDED_IN_REVISION_2 .since = 3, .hashed_from = 2
#define TIMER_FIELD(name, Type, member) \
    INT_FIELD(name, Type, member, 0, MAX_TIMER, ADDED_IN_REVISION_3)
#define COUNT_FIELD(name, Type, member, low) \
    INT_FIELD(name, Type, member, low, ASTEROIDS_MAX_COUNT, ADDED_IN_REVISION_3)
#define HARM_FIELDS(Type, kind, blame)                                 \
    CHOICE_FIELD("harm", Type, kind, HARM_NAMES, ADDED_IN_REVISION_3), \
        ROW_FIELD("blame", Type, blame, ENEMY_TYPES, ADDED_IN_REVISION_3)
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
    INT_FIELD("harms", AsteroidsTally, harms, 0, ASTEROIDS_MAX_COUNT, .since = 8),
    INT_FIELD("wasted", AsteroidsTally, wasted, 0, ASTEROIDS_MAX_COUNT, .since = 8),
    {0},
};

#define COMMON_SHIP_FIELDS                                                            \
    BODY_FIELDS(Ship), REAL_FIELD("heading", Ship, heading, 0, 360),                  \
        INT_FIELD("thrust", Ship, thrust, -1, 1),                                     \
        INT_FIELD("reload", Ship, reload_ticks, 0, MAX_TIMER),                        \
        INT_FIELD("away", Ship, away_ticks, 0, WRECK_TICKS),                          \
        INT_FIELD("shield", Ship, shield_ticks, 0, POWER_TICKS),                      \
        INT_FIELD("triple", Ship, triple_ticks, 0, POWER_TICKS, ADDED_IN_REVISION_2), \
        INT_FIELD("jump", Ship, jump_ticks, 0, JUMP_FOR_GOOD, ADDED_IN_REVISION_2),   \
        INT_FIELD("heat", Ship, heat_ticks, 0, MAX_TIMER, ADDED_IN_REVISION_2),       \
        INT_FIELD("streak", Ship, streak, 0, ASTEROIDS_MAX_COUNT, ADDED_IN_REVISION_2)

#define VOYAGE_SHIP_FIELDS                                                                   \
    INT_FIELD("hull", Ship, hull, 0, MAX_HULL, ADDED_IN_REVISION_3),                         \
        INT_FIELD("whole hull", Ship, max_hull, 0, MAX_HULL, ADDED_IN_REVISION_3),           \
        WHOLE_FIELD("upgrades", Ship, upgrades, ADDED_IN_REVISION_3),                        \
        INT_FIELD("drafts", Ship, drafts, 0, MAX_DRAFTS, ADDED_IN_REVISION_3),               \
        INT_FIELD("card", Ship, card, 0, DRAFT_CARDS - 1, ADDED_IN_REVISION_3),              \
        SWITCH_FIELD("voted", Ship, voted, ADDED_IN_REVISION_3),                             \
        COUNT_FIELD("shots", Ship, shots_fired, 0), TIMER_FIELD("guard", Ship, guard_ticks), \
        HARM_FIELDS(Ship, last_harm.kind, last_harm.blame)

static const Field SHIP_FIELDS[] = {COMMON_SHIP_FIELDS, VOYAGE_SHIP_FIELDS, {0}};

/* A game with one ship has no `partner` line, so hashing the newer field changes no older
 * replay. */
static const Field PARTNER_FIELDS[] = {
    COMMON_SHIP_FIELDS,
    INT_FIELD("points", Ship, points, 0, ASTEROIDS_MAX_COUNT, .since = 4, .hashed_from = 2),
    VOYAGE_SHIP_FIELDS,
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
    TIMER_FIELD("arriving", Rock, arriving_ticks),
    TIMER_FIELD("harmless", Rock, harmless_ticks),
    {0},
};

static const Field BULLET_FIELDS[] = {
    BODY_FIELDS(Bullet),
    SWITCH_FIELD("hostile", Bullet, hostile),
    INT_FIELD("owner", Bullet, owner, 0, MAX_SHIPS - 1, ADDED_IN_REVISION_2),
    SWITCH_FIELD("spare", Bullet, spare, ADDED_IN_REVISION_2),
    INT_FIELD("damage", Bullet, damage, 0, MAX_DAMAGE, ADDED_IN_REVISION_3),
    TIMER_FIELD("age", Bullet, age),
    TIMER_FIELD("life", Bullet, life),
    COUNT_FIELD("pierce", Bullet, pierce, 0),
    COUNT_FIELD("bounces", Bullet, bounces, 0),
    COUNT_FIELD("bounced", Bullet, bounced, 0),
    COUNT_FIELD("last hit", Bullet, last_hit, NO_ID),
    SWITCH_FIELD("leaps", Bullet, leaps, ADDED_IN_REVISION_3),
    SWITCH_FIELD("seeks", Bullet, seeks, ADDED_IN_REVISION_3),
    ROW_FIELD("blame", Bullet, blame, ENEMY_TYPES, ADDED_IN_REVISION_3),
    {0},
};

static const Field ENEMY_FIELDS[] = {
    BODY_FIELDS(Enemy),
    CHOICE_FIELD("mood", Enemy, mode, ENEMY_MODE_NAMES),
    INT_FIELD("flight", Enemy, flee_ticks, 0, ENEMY_FLEE_TICKS),
    INT_FIELD("reload", Enemy, reload_ticks, 0, ENEMY_MAX_RELOAD_TICKS),
    INT_FIELD("hits", Enemy, hits, 0, MAX_DAMAGE),
    ROW_FIELD("kind", Enemy, kind, ENEMY_TYPES, ADDED_IN_REVISION_2),
    COUNT_FIELD("id", Enemy, id, 0),
    INT_FIELD("armour", Enemy, armour, 0, MAX_DAMAGE, ADDED_IN_REVISION_3),
    ROW_FIELD("blame", Enemy, blame, ENEMY_TYPES, ADDED_IN_REVISION_3),
    TIMER_FIELD("arriving", Enemy, arriving_ticks),
    TIMER_FIELD("stun", Enemy, stun_ticks),
    TIMER_FIELD("mood time", Enemy, mode_ticks),
    COUNT_FIELD("attacks", Enemy, attacks, 0),
    INT_FIELD("phase", Enemy, phase, 0, BOSS_PHASES - 1, ADDED_IN_REVISION_3),
    VEC_FIELDS("facing", Enemy, facing, -2, 2, ADDED_IN_REVISION_3),
    CHOICE_FIELD("shield", Enemy, shield, SHIELD_NAMES, ADDED_IN_REVISION_3),
    {0},
};

static const Field PICKUP_FIELDS[] = {
    BODY_FIELDS(Pickup),
    CHOICE_FIELD("kind", Pickup, kind, PICKUP_NAMES),
    INT_FIELD("time", Pickup, ticks, 0, PICKUP_TICKS),
    {0},
};

static const Field DEVICE_FIELDS[] = {
    CHOICE_FIELD("kind", Device, kind, DEVICE_NAMES),
    BODY_FIELDS(Device),
    REAL_FIELD("radius", Device, radius, 0, 1),
    INT_FIELD("damage", Device, damage, 0, MAX_DAMAGE),
    INT_FIELD("time", Device, ticks, 0, MAX_TIMER),
    INT_FIELD("wait", Device, wait, 0, MAX_TIMER),
    VEC_FIELDS("along", Device, along, -2, 2),
    INT_FIELD("owner", Device, owner, NO_SEAT, MAX_SHIPS - 1),
    COUNT_FIELD("id", Device, id, 0),
    COUNT_FIELD("source", Device, source, NO_ID),
    HARM_FIELDS(Device, harm.kind, harm.blame),
    SWITCH_FIELD("stops shots", Device, stops_shots, ADDED_IN_REVISION_3),
    SWITCH_FIELD("interrupts", Device, interrupts, ADDED_IN_REVISION_3),
    SWITCH_FIELD("seeks", Device, seeks, ADDED_IN_REVISION_3),
    {0},
};

static const Field VOYAGE_FIELDS[] = {
    ROW_FIELD("ship", Voyage, ship_type, SHIP_TYPES),
    INT_FIELD("difficulty", Voyage, difficulty, 0, DIFFICULTY_LEVELS - 1),
    INT_FIELD("day", Voyage, day, 0, ASTEROIDS_MAX_COUNT),
    CHOICE_FIELD("stage", Voyage, stage, STAGE_NAMES),
    INT_FIELD("stage time", Voyage, stage_ticks, 0, ASTEROIDS_MAX_COUNT),
    INT_FIELD("flown", Voyage, flown_ticks, 0, ASTEROIDS_MAX_COUNT),
    INT_FIELD("drafts", Voyage, drafts, 0, MAX_DRAFTS),
    INT_FIELD("groups", Voyage, groups, 0, MAX_TIMER),
    INT_FIELD("group time", Voyage, group_ticks, 0, ASTEROIDS_MAX_COUNT),
    WHOLE_FIELD("met", Voyage, met),
    {0},
};

static const Field LEG_FIELDS[] = {
    ROW_FIELD("sector", Leg, sector, SECTOR_TYPES),
    ROW_FIELD("prize", Leg, prize, PRIZES),
    ROW_FIELD("common", Leg, common[0], ENEMY_TYPES),
    ROW_FIELD("common", Leg, common[1], ENEMY_TYPES),
    {0},
};

static const Field SECTOR_FIELDS[] = {
    SWITCH_FIELD("walled", Sector, walled),
    SWITCH_FIELD("mirrored", Sector, mirrored),
    VEC_FIELDS("wind", Sector, wind, -1, 1),
    {0},
};

static const Field OBSTACLE_FIELDS[] = {
    CHOICE_FIELD("kind", Obstacle, kind, OBSTACLE_NAMES),
    VEC_FIELDS("from", Obstacle, from, 0, 1),
    VEC_FIELDS("to", Obstacle, to, 0, 1),
    REAL_FIELD("radius", Obstacle, radius, 0.001, 0.25),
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
    SCHEMA_LINE_AT("voyage", VOYAGE_FIELDS, Asteroids, voyage, ADDED_IN_REVISION_3),
    SCHEMA_LIST("leg", LEG_FIELDS, Asteroids, voyage.legs, voyage.leg_count, ADDED_IN_REVISION_3),
    SCHEMA_LINE_AT("sector", SECTOR_FIELDS, Asteroids, sector, ADDED_IN_REVISION_3),
    SCHEMA_LIST("obstacle", OBSTACLE_FIELDS, Asteroids, sector.obstacles, sector.obstacle_count,
                ADDED_IN_REVISION_3),
    SCHEMA_LIST("device", DEVICE_FIELDS, Asteroids, devices, device_count, ADDED_IN_REVISION_3),
    {0},
};
