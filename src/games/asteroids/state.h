/* The state of Asteroids, and the numbers that bound it. Lengths are in fields, speeds in fields a
 * second, and times in ticks. The classic numbers are the tutorial's, of 400 pixels at 60 frames a
 * second. */
#pragma once

#include "engine/body.h"
#include "engine/rng.h"
#include "games/seats.h"
#include "text/schema.h"

enum { MAX_SHIPS = 4, MAX_ROCKS = 128, MAX_BULLETS = 64, MAX_ENEMIES = 4, MAX_PICKUPS = 12 };
enum { ASTEROIDS_REVISION = 2, ASTEROIDS_COUNTER_LIMIT = 999999999 };
enum { BUTTON_FIRE = BUTTON_FIRST_FREE, BUTTON_JUMP = 2 * BUTTON_FIRST_FREE };

#define SHIP_THRUST 0.9        /* fields a second squared */
#define ARCADE_SPEED_LIMIT 0.4 /* below a bullet's, so the ship never overtakes its own */
/* Half the field in a tick: faster has no meaning on a torus. */
#define ASTEROIDS_SPEED_LIMIT 50.0
#define ROCK_SMALLEST 0.0125 /* radii, under classic rules */
#define ROCK_LARGEST 0.0375
#define ROCK_SPEED 0.15 /* in each component */
#define BULLET_SPEED 0.6
#define ENEMY_RADIUS 0.0375
#define ENEMY_SPEED 0.15
#define ENEMY_SENSING 0.25 /* the radius within which a sentry follows and fires */
#define MOTHERSHIP_RADIUS 0.095
#define PARRY_REACH 0.025 /* within which a ship's shot stops a hostile one */

enum {
    SHIP_RELOAD_TICKS = 18,
    SHIP_AWAY_TICKS = 150,   /* between a ship's loss and the next */
    WRECK_TICKS = 800,       /* for a friend to come, in the first wave */
    SHIP_SHIELD_TICKS = 250, /* to get clear of whatever is at the centre */
    JUMP_TICKS = 50,         /* in hyperspace: long enough for a shot to pass */
    JUMP_HEAT_TICKS = 600,   /* until the next jump is safe */
    POWER_TICKS = 800,       /* that a pick-up works */
    PICKUP_TICKS = 1200,     /* that a dropped one waits */
    IRON_ARMOUR = 3,         /* the hits that break it */
    FUSE_TICKS = 35,         /* so that a chain of blasts can be seen to spread */
    ENEMY_RELOAD_TICKS = 130,
    SAUCER_FIRST_RELOAD_TICKS = 300,
    SAUCER_STAGGER_TICKS = 65, /* between the first shots of those that come together */
    ENEMY_LONGEST_RELOAD_TICKS = SAUCER_FIRST_RELOAD_TICKS + MAX_ENEMIES * SAUCER_STAGGER_TICKS,
    ENEMY_FLEE_TICKS = 300,
    ENEMY_ARMOUR = 2, /* the hits that destroy a sentry, under arcade rules */
    MOTHERSHIP_MAX_ARMOUR = 32,
    STALL_TICKS = 1000,   /* with no rock hit, after which a saucer comes */
    WAVE_GAP_TICKS = 200, /* between waves */
    MAX_LIVES = 9,
};

typedef enum { RULES_ARCADE, RULES_CLASSIC, RULES_TIMED } Rules;
typedef enum { STATUS_PLAYING, STATUS_LOST, STATUS_WON } Status;
typedef enum { ENEMY_DRIFTING, ENEMY_FOLLOWING, ENEMY_FLEEING } EnemyMode;

/* The sentry is the tutorial's enemy. The others take its place in revision 2 of arcade. */
typedef enum { ENEMY_SENTRY, ENEMY_SAUCER, ENEMY_MOTHERSHIP } EnemyKind;

/* An arcade rock splits into two of the next size. A classic rock is always ROCK_SMALL. */
typedef enum { ROCK_SMALL, ROCK_MEDIUM, ROCK_LARGE, ROCK_SIZES } RockSize;

typedef enum {
    ROCK_STONE,
    ROCK_IRON,      /* takes several hits */
    ROCK_EXPLOSIVE, /* destroys all that is near, and leaves no halves */
    ROCK_GOLD,      /* drops a pick-up */
    ROCK_KINDS,
} RockKind;

typedef enum { PICKUP_SHIELD, PICKUP_TRIPLE, PICKUP_FREEZE, PICKUP_KINDS } PickupKind;

typedef struct {
    Body body;
    double heading; /* degrees */
    int thrust;     /* in the last tick: -1, 0 or 1 */
    int reload_ticks;
    int away_ticks; /* destroyed, and waiting to come back; a wreck's stops at 1 */
    int shield_ticks;
    int triple_ticks;
    int jump_ticks; /* in hyperspace */
    int heat_ticks; /* of the jump drive */
    int streak;     /* hits since the last miss */
    int points;     /* a partner's share of the score; the first ship has the rest */
} Ship;

typedef struct {
    Body body;
    double radius;
    RockSize size;
    int id; /* also picks its outline */
    RockKind kind;
    int hits;       /* that an iron one has taken */
    int fuse_ticks; /* until an explosive one goes off; 0 while it is not lit */
    int lit_by;     /* the seat that scores for its blast */
} Rock;

typedef struct {
    Body body;
    bool hostile;
    int owner;  /* the seat that fired it, unless it is hostile */
    bool spare; /* a side shot of a triple, which neither builds a streak nor breaks it */
} Bullet;

typedef struct {
    Body body;
    EnemyMode mode;
    int flee_ticks; /* for which further hits do no harm */
    int reload_ticks, hits;
    EnemyKind kind;
} Enemy;

typedef struct {
    Body body;
    PickupKind kind;
    int ticks; /* until it is gone; 0 for one that stays */
} Pickup;

/* What has happened so far, to all ships together. No rule reads it. */
typedef struct {
    int shots, hits, misses, best_streak;
    int rocks, saucers, motherships, waves;
    int ships_lost, pickups, jumps;
    int turning_ticks, thrusting_ticks;
} Feats;

typedef struct {
    Rules rules;
    int revision;
    Status status;
    uint64_t seed;
    Rng rng;
    int tick, score, lives, wave, next_id;
    int wave_gap_ticks;      /* until the next wave */
    int waiting[ROCK_SIZES]; /* rocks that come when the field has room for them */
    int stall_ticks;         /* since a rock was last hit, or a saucer came */
    int freeze_ticks;        /* for which the rocks stand still */
    /* What a mission's field can change. */
    bool last_wave; /* clearing it wins */
    bool calm;      /* no saucer comes for stalling */
    bool unarmed;
    Feats feats;
    int partner_count; /* the ships besides the first, which every game has */
    int rock_count, bullet_count, enemy_count, pickup_count;
    Ship ships[MAX_SHIPS]; /* by seat */
    Rock rocks[MAX_ROCKS];
    Bullet bullets[MAX_BULLETS];
    Enemy enemies[MAX_ENEMIES];
    Pickup pickups[MAX_PICKUPS];
} Asteroids;

/* Each ends with NULL. */
extern const char *const ASTEROIDS_RULES_NAMES[];
extern const char *const ENEMY_MODE_NAMES[];
extern const char *const ROCK_SIZE_NAMES[];
extern const char *const ROCK_KIND_NAMES[];
extern const char *const PICKUP_NAMES[];

extern const Record ASTEROIDS_SCHEMA[];

static inline int asteroids_ship_count(const Asteroids *field)
{
    return 1 + field->partner_count;
}

static inline bool asteroids_is_crew(const Asteroids *field)
{
    return field->partner_count > 0;
}

/* Whether it is one of a crew, and destroyed. */
static inline bool asteroids_is_wreck(const Asteroids *field, int seat)
{
    return asteroids_is_crew(field) && field->ships[seat].away_ticks > 0;
}

/* Whether it is on the field: neither destroyed nor in hyperspace. */
static inline bool asteroids_has_ship(const Asteroids *field, int seat)
{
    const Ship *ship = &field->ships[seat];
    return ship->away_ticks == 0 && ship->jump_ticks == 0 && field->status != STATUS_LOST;
}

/* Adds one, up to the limit of what a save holds. */
static inline void asteroids_count(int *counter)
{
    *counter += *counter < ASTEROIDS_COUNTER_LIMIT;
}

/* False if there is no room for another bullet, or it does not move. */
bool asteroids_add_bullet(Asteroids *field, Bullet bullet);

/* Of those on the field, by the shortest way, which may cross an edge. NO_SEAT if there is none. */
int asteroids_nearest_ship(const Asteroids *field, Vec spot);

/* A random place at least `distance` from a lone ship, and nearly so from each of a crew. */
Vec asteroids_far_spot(Asteroids *field, double distance);
