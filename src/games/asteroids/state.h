/* The state of Asteroids under every rule set, its limits, and the geometry of its field. The
 * field's side is the unit of length, speeds are per second, and times are in ticks. The classic
 * numbers are converted from their source's 400 pixels and 60 frames a second. */
#pragma once

#include "engine/rebound.h"
#include "engine/rng.h"
#include "engine/torus.h"
#include "games/asteroids/rulebook.h"
#include "games/seats.h"
#include "text/util.h"

#include <stddef.h>

enum {
    MAX_SHIPS = 4,
    MAX_ROCKS = 128,
    MAX_BULLETS = 64,
    MAX_ENEMIES = 16,
    MAX_PICKUPS = 12,
    MAX_DEVICES = 96,
    MAX_OBSTACLES = 14,
    ASTEROIDS_MAX_COUNT = 999999999,
    MAX_DAMAGE = 9999999, /* the limit on any damage or armour */
    MAX_TIMER = 99999,    /* the limit on the ticks that any thing of the Voyage counts */
};

enum {
    BUTTON_FIRE = BUTTON_FIRST_FREE,
    BUTTON_JUMP = 2 * BUTTON_FIRST_FREE,   /* in a voyage, this is the ship's special move */
    BUTTON_CHOOSE = 4 * BUTTON_FIRST_FREE, /* takes the card that the seat points at */
    BUTTON_POINT = 8 * BUTTON_FIRST_FREE,  /* shifted left by a card's index, points at that card */
    /* While this is held, the others choose the route without the seat. */
    BUTTON_ABSTAIN = 64 * BUTTON_FIRST_FREE,
};

#define SHIP_THRUST 0.9        /* the acceleration, in units a second squared */
#define ROCK_MIN_RADIUS 0.0125 /* the range of radii under classic rules */
#define ROCK_MAX_RADIUS 0.0375
/* The limit on a rock's speed; on each component, under classic rules. */
#define ROCK_MAX_SPEED 0.15
#define ASTEROIDS_BEYOND_REACH 2.0 /* more than the field's diagonal */
#define SHOOT_DOWN_REACH 0.025     /* a ship's shot stops a hostile shot within this distance */

enum {
    SHIP_RELOAD_TICKS = 18,
    SHIP_AWAY_TICKS = 150,   /* from the loss of a ship to the launch of the next */
    WRECK_TICKS = 800,       /* the time for a friend to rescue a wreck, in the first wave */
    SHIP_SHIELD_TICKS = 250, /* a new ship's shield: long enough to get clear of the centre */
    JUMP_TICKS = 50,         /* the time in hyperspace: long enough for a shot to pass */
    JUMP_HEAT_TICKS = 600,   /* from one jump until the next is safe */
    POWER_TICKS = 800,       /* how long a pick-up's power lasts */
    PICKUP_TICKS = 1200,     /* how long a dropped pick-up stays on the field */
    IRON_ARMOUR = 3,         /* the hits that break an iron rock */
    FUSE_TICKS = 35,         /* long enough for a chain of blasts to be seen to spread */
    STALL_TICKS = 1000,      /* a saucer comes if no rock is hit for this long */
    WAVE_GAP_TICKS = 200,    /* the pause between waves */
    MAX_LIVES = 9,
    /* The `jump_ticks` of a ship whose seat has resigned. They do not count down. */
    JUMP_FOR_GOOD = JUMP_TICKS + 1,
};

enum {
    VOYAGE_SECTORS = 5,
    WAVES_PER_SECTOR = 4, /* the last of them is the boss */
    VOYAGE_WAVES = VOYAGE_SECTORS * WAVES_PER_SECTOR,
    DIFFICULTY_LEVELS = 10,
    DRAFT_CARDS = 3,
    ROUTE_CARDS = 2,
    COMMON_ENEMIES = 2, /* the kinds of enemy that a sector has most of */
    MAX_HULL = 16,
    MAX_DRAFTS = 99,
    ARRIVAL_TICKS = 120,    /* how long the place of a new rock or enemy is marked */
    MAX_MARKED_TICKS = 300, /* a mission's enemy that arrives later than this is not marked yet */
    GUARD_SHOWN_TICKS = 25, /* long enough to notice a correction of one tick */
    BOSS_PHASES = 3,
};

typedef enum { STATUS_PLAYING, STATUS_LOST, STATUS_WON } Status;

/* An enemy's kind is an index into ENEMY_TYPES (enemy_types.h). These are the kinds of the earlier
 * rules: the sentry is the classic enemy, and the other two replace it in revision 2 of arcade. */
enum { ENEMY_SENTRY, ENEMY_SAUCER, ENEMY_MOTHERSHIP };

/* Most enemies of the Voyage go round from drifting through the last three modes. */
typedef enum {
    ENEMY_DRIFTING,
    ENEMY_FOLLOWING,
    ENEMY_FLEEING,
    ENEMY_WARNING,
    ENEMY_STRIKING,
    ENEMY_DAZED, /* takes double damage */
} EnemyMode;

/* A shield lets a small share of the damage through. */
typedef enum { SHIELD_NONE, SHIELD_FRONT, SHIELD_ALL } Shield;

/* An arcade rock splits into two of the next size. A classic rock is always ROCK_SMALL. */
typedef enum { ROCK_SMALL, ROCK_MEDIUM, ROCK_LARGE, ROCK_SIZES } RockSize;

typedef enum {
    ROCK_STONE,
    ROCK_IRON,      /* takes several hits */
    ROCK_EXPLOSIVE, /* destroys all that is near, and leaves no halves */
    ROCK_GOLD,      /* drops a pick-up */
    ROCK_KINDS,
} RockKind;

typedef enum {
    PICKUP_SHIELD,
    PICKUP_TRIPLE,
    PICKUP_FREEZE,
    PICKUP_SALVAGE, /* left by an enemy of the Voyage: raises the multiplier */
    PICKUP_KINDS,
} PickupKind;

/* The `kind` of an Obstacle. */
typedef enum {
    OBSTACLE_PLATFORM,
    OBSTACLE_BUMPER,
    OBSTACLE_MINE, /* a ship, its shot or an enemy that touches it sets it off */
    OBSTACLE_STAR, /* pulls everything, and burns a ship that touches it */
} ObstacleKind;

#define SECTOR_MINE_RADIUS 0.04

/* The ways in which a ship comes to harm. All but the last three are some enemy's doing. */
typedef enum {
    HARM_COLLISION,
    HARM_SHOT,
    HARM_BEAM,
    HARM_SHELL,
    HARM_ROCK,
    HARM_MINE,
    HARM_STAR,
} HarmKind;

typedef struct {
    HarmKind kind;
    int blame; /* the kind of enemy */
} Harm;

/* A bit for each row of UPGRADES (voyage/upgrades.h). */
typedef uint64_t UpgradeSet;

typedef struct {
    Body body;
    double heading; /* in degrees, anticlockwise from the x axis */
    int thrust;     /* the last tick's thrust: -1 backwards, 0 or 1 forwards */
    int reload_ticks;
    int away_ticks; /* ticks until a destroyed ship comes back; a wreck's count stops at 1 */
    int shield_ticks;
    int triple_ticks;
    int jump_ticks; /* ticks left in hyperspace */
    int heat_ticks; /* ticks until the jump drive has cooled, or the special move is ready */
    int streak;     /* hits since the last miss; in a voyage, salvage since the last harm */
    int points;     /* a partner's share of the score; the first ship has the rest */

    /* The rest is the Voyage's. */
    int hull, max_hull;
    UpgradeSet upgrades;
    int drafts; /* the drafts in which the seat has chosen */
    int card;   /* the index of the card that the seat points at */
    bool voted; /* the seat has chosen the route that it points at */
    int shots_fired;
    int guard_ticks; /* counts down from the guard's last correction */
    Harm last_harm;
} Ship;

typedef struct {
    Body body;
    double radius;
    RockSize size;
    int id; /* identifies the rock from tick to tick, and picks its outline */
    RockKind kind;
    int hits;           /* the hits that an iron rock has taken */
    int fuse_ticks;     /* ticks until an explosive rock goes off; 0 while it is not lit */
    int lit_by;         /* the seat that scores for the blast */
    int arriving_ticks; /* until these are over, only the rock's place is marked */
    int harmless_ticks; /* a piece of a rock that has just split harms no ship for this long */
} Rock;

enum { NO_ID = -1 };

typedef struct {
    Body body; /* a bullet that stands still has been stopped, and goes in the next tick */
    bool hostile;
    int owner;  /* the seat that fired the bullet, unless the bullet is hostile */
    bool spare; /* no hit or miss counts: it is a triple's side shot, or has had its hit */

    /* The rest is the Voyage's. */
    int damage;
    int age, life; /* the ticks flown, and the most that it may fly */
    int pierce;    /* the further things that it can go through */
    int bounces;   /* the times that it can bounce off an edge, or leap to another target */
    int bounced;   /* the times that it has bounced or leapt */
    int last_hit;  /* the id of the thing that it may still be inside, or NO_ID */
    bool leaps;    /* after a hit, it heads for the nearest other target */
    bool seeks;    /* it curves towards the nearest enemy */
    int blame;     /* the kind of enemy that fired it */
} Bullet;

typedef struct {
    Body body;
    EnemyMode mode;
    int flee_ticks; /* ticks left of fleeing or dashing */
    int reload_ticks;
    int hits; /* the hits taken; in a voyage, the damage taken */
    int kind;

    /* The rest is the Voyage's. */
    int id;
    int armour;         /* the damage that destroys it */
    int blame;          /* the kind that answers for the harm it does: its own, or its parent's */
    int arriving_ticks; /* until these are over, only the enemy's place is marked */
    int stun_ticks;     /* until these are over, it neither moves nor acts */
    int mode_ticks;     /* the ticks since its mode began */
    int attacks;        /* the warnings that it has given */
    int phase;          /* the thirds of its armour that a boss or a follower has lost */
    Shield shield;
    Vec facing; /* a unit vector: where it will strike, and where its front shield is */
} Enemy;

typedef struct {
    Body body;
    PickupKind kind;
    int ticks; /* ticks until the pick-up vanishes; 0 if it stays */
} Pickup;

/* The share of its speed that a thrown device loses in a second. */
#define DEVICE_DRAG 2.5

/* A device is whatever a ship or an enemy of the Voyage puts on the field, apart from shots. */
typedef enum {
    DEVICE_BLAST,     /* hits everything within its radius, once its wait is over */
    DEVICE_BEAM,      /* hits everything along its line, once its wait is over */
    DEVICE_LANE,      /* only marks the line along which an enemy will charge */
    DEVICE_WELL,      /* pulls: a ship's pulls and grinds its targets, and an enemy's pulls ships */
    DEVICE_MINE,      /* becomes a blast when a target comes near */
    DEVICE_FLAME,     /* burns what touches it */
    DEVICE_BOW,       /* a flame that stays on its ship's nose */
    DEVICE_SATELLITE, /* circles its ship */
    DEVICE_FLAIL,     /* swings on a tether from its ship */
    DEVICE_DRONE,     /* follows its ship, and fires */
    DEVICE_TURRET,    /* stays where it is, and fires */
    DEVICE_KINDS,
} DeviceKind;

typedef struct {
    DeviceKind kind;
    int owner; /* a seat, or NO_SEAT if the device is a danger to ships */
    Body body;
    double radius; /* half the width of a beam or a lane */
    int damage;
    int ticks;  /* the ticks that it has left; 0 if it lasts for the wave */
    int wait;   /* the ticks until it next acts; for an enemy's device, this is the warning */
    int source; /* the enemy with whose attack the device ends, or NO_ID */
    Vec along;  /* from one end of a beam or a lane to the other; a follower's place by its ship */
    int id;
    Harm harm;        /* what it does to a ship */
    bool stops_shots; /* it destroys the hostile shots that it touches */
    bool interrupts;  /* it calls off the attack of an enemy that it hits */
    bool seeks;       /* a mine crawls towards enemies, and a drone's shots curve towards them */
} Device;

/* Totals for all ships together, for missions, effects and the result. No rule reads them. */
typedef struct {
    int shots, hits, misses, best_streak;
    int rocks, saucers, motherships, waves; /* in a voyage, enemies and bosses count as these */
    int ships_lost, pickups, jumps;
    int turning_ticks, thrusting_ticks;
    int harms, wasted; /* the points of hull lost, and the hits that a shield has weakened */
} AsteroidsTally;

/* One sector of a voyage's route. */
typedef struct {
    int sector;                 /* an index into SECTOR_TYPES (voyage/sectors.h) */
    int prize;                  /* an index into PRIZES */
    int common[COMMON_ENEMIES]; /* kinds of enemy */
} Leg;

typedef enum {
    STAGE_FLYING,
    STAGE_CLEARED, /* the wave is over, and the ships have a moment to take what is left */
    STAGE_DRAFT,   /* nothing moves until every seat has chosen its upgrades */
    STAGE_ROUTE,   /* nothing moves until every seat has voted for a route */
} Stage;

typedef struct {
    int ship_type;  /* an index into SHIP_TYPES (voyage/upgrades.h) */
    int difficulty; /* from 0 for the first level */
    int day;        /* the date of a voyage of the day, as YYYYMMDD; otherwise 0 */
    Stage stage;
    int stage_ticks; /* since the stage began */
    int flown_ticks; /* all the ticks but those spent in choosing */
    int drafts;      /* the drafts that each seat has earned */
    int groups;      /* the groups of enemies that this wave has sent */
    int group_ticks; /* since the last group came */
    uint64_t met;    /* a bit for each kind of enemy that has come */
    int leg_count;
    Leg legs[VOYAGE_SECTORS]; /* the last is the present sector */
} Voyage;

/* The place in which the ships fly. All zeros are the open space of the earlier rules. */
typedef struct {
    bool walled;   /* the edges are walls, and ships have the guard */
    bool mirrored; /* every shot bounces off a wall once more */
    Vec wind;      /* an acceleration of the ships, and the direction in which rocks fly */
    int obstacle_count;
    Obstacle obstacles[MAX_OBSTACLES];
} Sector;

typedef struct {
    Rules rules;
    int revision;
    Status status;
    uint64_t seed;
    Rng rng;
    int tick, score, lives, wave, next_id;
    int wave_gap_ticks;      /* ticks until the next wave */
    int waiting[ROCK_SIZES]; /* rocks of each size that enter when the field has room for them */
    int stall_ticks;         /* ticks since a rock was last hit, or a saucer came */
    int freeze_ticks;        /* ticks until the frozen rocks move again */
    /* Only a mission's map sets these three flags. */
    bool last_wave;        /* clearing this wave wins the game */
    bool no_stall_saucers; /* no saucer comes when the player stalls */
    bool unarmed;
    AsteroidsTally tally;
    Voyage voyage;
    Sector sector;
    int partner_count; /* the number of ships besides the first */
    int rock_count, bullet_count, enemy_count, pickup_count, device_count;
    Ship ships[MAX_SHIPS]; /* indexed by seat */
    Rock rocks[MAX_ROCKS];
    Bullet bullets[MAX_BULLETS];
    Enemy enemies[MAX_ENEMIES];
    Pickup pickups[MAX_PICKUPS];
    Device devices[MAX_DEVICES];
    int ticks_ahead; /* in a copy that is drawn ahead; 0 in a true state, and not in the schema */
} Asteroids;

/* Each list of names ends with NULL. */
extern const char *const ENEMY_MODE_NAMES[];
extern const char *const ROCK_SIZE_NAMES[];
extern const char *const ROCK_KIND_NAMES[];
extern const char *const PICKUP_NAMES[];
extern const char *const SHIELD_NAMES[];
extern const char *const STAGE_NAMES[];
extern const char *const OBSTACLE_NAMES[];
extern const char *const DEVICE_NAMES[DEVICE_KINDS + 1];

static inline const Rulebook *asteroids_rulebook(const Asteroids *field)
{
    const int newest = ASTEROIDS_RULES_REVISIONS[field->rules];
    return RULEBOOKS[field->rules][int_clamp(field->revision, 1, newest) - 1];
}

static inline bool asteroids_is_voyage(const Asteroids *field)
{
    return field->rules == RULES_VOYAGE;
}

/* Whether a voyage stands still while its crew chooses among cards. */
static inline bool asteroids_is_choosing(const Asteroids *field)
{
    return asteroids_is_voyage(field) && field->status == STATUS_PLAYING &&
           field->voyage.stage >= STAGE_DRAFT;
}

/* Whether the field has no rock, no enemy and no pick-up. */
static inline bool asteroids_is_empty(const Asteroids *field)
{
    return field->rock_count + field->enemy_count + field->pickup_count == 0;
}

/* Returns the number of sectors that a voyage has left behind. */
static inline int asteroids_depth(const Asteroids *field)
{
    return int_max(field->voyage.leg_count - 1, 0);
}

static inline int asteroids_ship_count(const Asteroids *field)
{
    return 1 + field->partner_count;
}

static inline bool asteroids_is_crew(const Asteroids *field)
{
    return field->partner_count > 0;
}

/* Whether the seat's ship is a destroyed ship of a crew. */
static inline bool asteroids_is_wreck(const Asteroids *field, int seat)
{
    return asteroids_is_crew(field) && field->ships[seat].away_ticks > 0;
}

/* Whether the seat has resigned, which takes its ship out of the game. */
static inline bool asteroids_has_resigned(const Asteroids *field, int seat)
{
    return field->ships[seat].jump_ticks == JUMP_FOR_GOOD;
}

/* Whether the seat's ship is on the field: neither destroyed nor in hyperspace. */
static inline bool asteroids_has_ship(const Asteroids *field, int seat)
{
    const Ship *ship = &field->ships[seat];
    return ship->away_ticks == 0 && ship->jump_ticks == 0 && field->status != STATUS_LOST;
}

/* Adds one to a counter, up to the largest value that a save can hold. */
static inline void asteroids_increment(int *counter)
{
    *counter += *counter < ASTEROIDS_MAX_COUNT;
}

/* Returns the shortest vector between two places, which crosses an edge only if the field wraps. */
static inline Vec asteroids_offset(const Asteroids *field, Vec from, Vec to)
{
    return field->sector.walled ? vec_sub(to, from) : torus_offset(from, to);
}

/* Whether two coasting bodies come within `reach` at any moment of the next tick. */
static inline bool asteroids_meet(const Asteroids *field, Body a, Body b, double reach)
{
    /* Most pairs are far apart from left to right, and that is quick to see. */
    const double across = fabs(a.pos.x - b.pos.x);
    const double range = reach + fabs(a.vel.x - b.vel.x) * TICK_SECONDS + 1e-9;
    if (across > range && 1 - across > range)
        return false;
    return torus_meet(a, b, reach) &&
           (!field->sector.walled || greater(across, fabs(a.pos.y - b.pos.y)) < 0.5);
}

/* Returns the place in the field that stands for a point: wrapped, or held within the walls. */
Vec asteroids_confine(const Asteroids *field, Vec point);

/* Flies a disc for one tick. It rebounds from obstacles and walls, and from the edges of a field
 * that wraps unless `may_wrap`. */
Rebound asteroids_move(const Asteroids *field, Body body, double radius, bool may_wrap);

/* Returns the vector from `from`, in a unit direction, to the first obstacle or edge. */
Vec asteroids_ray(const Asteroids *field, Vec from, Vec direction);

/* Returns the acceleration that the sector's stars give a ship or a rock. */
Vec asteroids_gravity(const Asteroids *field, Vec place);

/* Returns the gap between a point and the nearest obstacle or edge. */
double asteroids_clearance(const Asteroids *field, Vec place);

/* Describes the sector for the guard and for steering. `mines` receives the mines' places. */
Space asteroids_space(const Asteroids *field, Vec mines[MAX_OBSTACLES], double radius,
                      double thrust);

/* Returns an id that no other rock, enemy or device has. */
int asteroids_new_id(Asteroids *field);

/* Adds a bullet. Returns false if there is no room for it, or if it does not move. In a voyage, a
 * ship that has its share of bullets in flight loses the oldest instead. */
bool asteroids_add_bullet(Asteroids *field, Bullet bullet);

/* Adds an enemy, unless the rules allow no more. */
void asteroids_add_enemy(Asteroids *field, Enemy enemy);

/* Adds a device and gives it an id, unless its owner has no room for more. */
void asteroids_add_device(Asteroids *field, Device device);

/* If the obstacle is a mine, replaces it with a blast that comes after a warning. */
void asteroids_touch_obstacle(Asteroids *field, int index);

/* Returns the seat of the nearest ship on the field, measured across the edges too, or NO_SEAT. */
int asteroids_nearest_ship(const Asteroids *field, Vec spot);

/* Returns the nearest enemy that has arrived and does not have the id `except`, or NULL. Distances
 * do not wrap, because shots never cross an edge. */
const Enemy *asteroids_nearest_enemy(const Asteroids *field, Vec spot, int except);

/* Returns the body of that enemy, or else of the nearest rock, or NULL. */
const Body *asteroids_nearest_target(const Asteroids *field, Vec spot, int except);

/* Returns the unit direction in which a shot from `from` meets a target that keeps its course. */
Vec asteroids_lead(Vec from, Body target, double shot_speed);

/* Returns a random place at least `distance` from a lone ship, or nearly that far from each ship of
 * a crew. */
Vec asteroids_spot_far_from_ships(Asteroids *field, double distance);

/* Returns the ticks that a crew has to rescue a wreck in the current wave. */
int asteroids_wreck_ticks(const Asteroids *field);

/* Whether a crew flies on with no lives left. */
bool asteroids_is_last_stand(const Asteroids *field);
