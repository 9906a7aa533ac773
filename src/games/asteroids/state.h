/* The state of Asteroids, its limits, and the numbers of each rule set. The field's side is the
 * unit of length, speeds are per second, and times are in ticks. The classic numbers are converted
 * from their source's 400 pixels and 60 frames a second. */
#pragma once

#include "engine/body.h"
#include "engine/rng.h"
#include "games/seats.h"
#include "text/schema.h"

enum { MAX_SHIPS = 4, MAX_ROCKS = 128, MAX_BULLETS = 64, MAX_ENEMIES = 4, MAX_PICKUPS = 12 };
enum { ASTEROIDS_REVISION = 2, ASTEROIDS_MAX_COUNT = 999999999 };
enum { BUTTON_FIRE = BUTTON_FIRST_FREE, BUTTON_JUMP = 2 * BUTTON_FIRST_FREE };

#define SHIP_THRUST 0.9 /* the acceleration, in units a second squared */
/* Below a bullet's speed, so that a ship never overtakes its own shot. */
#define ARCADE_MAX_SPEED 0.4
/* Half the field in a tick. On a field that wraps, a higher speed would look like going
 * backwards. */
#define ASTEROIDS_MAX_SPEED 50.0
#define ROCK_MIN_RADIUS 0.0125 /* the range of radii under classic rules */
#define ROCK_MAX_RADIUS 0.0375
/* The limit on a rock's speed; on each component, under classic rules. */
#define ROCK_MAX_SPEED 0.15
#define BULLET_SPEED 0.6
#define ENEMY_RADIUS 0.0375
#define ENEMY_SPEED 0.15
#define SENTRY_RANGE 0.25 /* the radius within which a sentry follows and fires */
#define MOTHERSHIP_RADIUS 0.095
#define SHOOT_DOWN_REACH 0.025 /* a ship's shot stops a hostile shot within this distance */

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
    ENEMY_RELOAD_TICKS = 130,
    SAUCER_FIRST_RELOAD_TICKS = 300,
    SAUCER_STAGGER_TICKS = 65, /* between the first shots of saucers that arrive together */
    ENEMY_MAX_RELOAD_TICKS = SAUCER_FIRST_RELOAD_TICKS + MAX_ENEMIES * SAUCER_STAGGER_TICKS,
    ENEMY_FLEE_TICKS = 300,
    ENEMY_ARMOUR = 2, /* the hits that destroy a sentry, under arcade rules */
    MOTHERSHIP_MAX_ARMOUR = 32,
    STALL_TICKS = 1000,   /* a saucer comes if no rock is hit for this long */
    WAVE_GAP_TICKS = 200, /* the pause between waves */
    MAX_LIVES = 9,
};

typedef enum { RULES_ARCADE, RULES_CLASSIC, RULES_TIMED } Rules;
typedef enum { STATUS_PLAYING, STATUS_LOST, STATUS_WON } Status;
typedef enum { ENEMY_DRIFTING, ENEMY_FOLLOWING, ENEMY_FLEEING } EnemyMode;

/* The sentry is the classic rules' enemy. Saucers and motherships replace it in revision 2 of
 * arcade. */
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
    double heading; /* in degrees, anticlockwise from the x axis */
    int thrust;     /* the last tick's thrust: -1 backwards, 0 or 1 forwards */
    int reload_ticks;
    int away_ticks; /* ticks until a destroyed ship comes back; a wreck's count stops at 1 */
    int shield_ticks;
    int triple_ticks;
    int jump_ticks; /* ticks left in hyperspace */
    int heat_ticks; /* ticks until the jump drive has cooled */
    int streak;     /* hits since the last miss */
    int points;     /* a partner's share of the score; the first ship has the rest */
} Ship;

typedef struct {
    Body body;
    double radius;
    RockSize size;
    int id; /* identifies the rock from tick to tick, and picks its outline */
    RockKind kind;
    int hits;       /* the hits that an iron rock has taken */
    int fuse_ticks; /* ticks until an explosive rock goes off; 0 while it is not lit */
    int lit_by;     /* the seat that scores for the blast */
} Rock;

typedef struct {
    Body body;
    bool hostile;
    int owner;      /* the seat that fired the bullet, unless the bullet is hostile */
    bool side_shot; /* a side shot of a triple, which neither builds a streak nor breaks it */
} Bullet;

typedef struct {
    Body body;
    EnemyMode mode;
    int flee_ticks; /* ticks left of fleeing or dashing, during which hits do no harm */
    int reload_ticks, hits;
    EnemyKind kind;
} Enemy;

typedef struct {
    Body body;
    PickupKind kind;
    int ticks; /* ticks until the pick-up vanishes; 0 if it stays */
} Pickup;

/* Totals for all ships together, for missions, effects and the result. No rule reads them. */
typedef struct {
    int shots, hits, misses, best_streak;
    int rocks, saucers, motherships, waves;
    int ships_lost, pickups, jumps;
    int turning_ticks, thrusting_ticks;
} AsteroidsTally;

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
    int partner_count; /* the number of ships besides the first */
    int rock_count, bullet_count, enemy_count, pickup_count;
    Ship ships[MAX_SHIPS]; /* indexed by seat */
    Rock rocks[MAX_ROCKS];
    Bullet bullets[MAX_BULLETS];
    Enemy enemies[MAX_ENEMIES];
    Pickup pickups[MAX_PICKUPS];
    int ticks_ahead; /* in a copy that is drawn ahead; 0 in a true state, and not in the schema */
} Asteroids;

/* Each list of names ends with NULL. */
extern const char *const ASTEROIDS_RULES_NAMES[];
extern const char *const ENEMY_MODE_NAMES[];
extern const char *const ROCK_SIZE_NAMES[];
extern const char *const ROCK_KIND_NAMES[];
extern const char *const PICKUP_NAMES[];

extern const SchemaLine ASTEROIDS_SCHEMA[];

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

/* Adds a bullet. Returns false if there are MAX_BULLETS already, or if the bullet does not move. */
bool asteroids_add_bullet(Asteroids *field, Bullet bullet);

/* Returns the seat of the nearest ship on the field, measured across the edges too, or NO_SEAT. */
int asteroids_nearest_ship(const Asteroids *field, Vec spot);

/* Returns a random place at least `distance` from a lone ship, or nearly that far from each ship of
 * a crew. */
Vec asteroids_spot_far_from_ships(Asteroids *field, double distance);

/* Everything that differs between the rule sets of Asteroids, and between their revisions. */
typedef struct {
    double turn_rate; /* degrees a second */
    double ship_radius, max_speed, bullet_speed;
    double drag;           /* the share of its speed that a ship loses in a second */
    int lives;             /* 0 for endless ships */
    int extra_life_points; /* the score that earns the first extra life; 0 for no extra lives */
    int max_shots;         /* the most bullets that a ship may have in flight */
    int first_wave;
    int ticks;  /* the game's time limit; 0 for none */
    bool waves; /* rocks split, enemies die, and one wave follows another */
    /* The game has the multiplier, hyperspace, special rocks, pick-ups, saucers and motherships,
     * and hostile shots can be shot down. */
    bool extras;
} Rulebook;

const Rulebook *asteroids_rulebook(const Asteroids *field);

/* Returns the ticks that a crew has to rescue a wreck in the current wave. */
int asteroids_wreck_ticks(const Asteroids *field);

/* Whether a crew flies on with no lives left. */
bool asteroids_is_last_stand(const Asteroids *field);
