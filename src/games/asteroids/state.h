/* The state of Asteroids, and its numbers. Lengths are in fields, speeds in fields a second, and
 * times in ticks. The classic numbers are the tutorial's, of 400 pixels at 60 frames a second. */
#pragma once

#include "engine/body.h"
#include "engine/rng.h"
#include "games/command.h"
#include "text/schema.h"

enum { MOST_ROCKS = 128, MOST_BULLETS = 64, MOST_ENEMIES = 3, ASTEROIDS_COUNTER_LIMIT = 999999999 };
enum { BUTTON_FIRE = BUTTON_FIRST_FREE };

#define SHIP_TURN_RATE 120.0 /* degrees a second */
#define SHIP_THRUST 0.9      /* fields a second squared */
#define CLASSIC_SHIP_RADIUS 0.05
#define ARCADE_SHIP_RADIUS 0.028 /* smaller, to fit between split rocks */
#define ARCADE_SPEED_LIMIT 0.4   /* below a bullet's, so the ship never overtakes its own */
/* Half the field in a tick: faster has no meaning on a torus. */
#define ASTEROIDS_SPEED_LIMIT 50.0
#define ROCK_SMALLEST 0.0125 /* radii, under classic rules */
#define ROCK_LARGEST 0.0375
#define ROCK_SPEED 0.15 /* in each component */
#define BULLET_SPEED 0.6
#define ENEMY_RADIUS 0.0375
#define ENEMY_SPEED 0.15
#define ENEMY_SENSING 0.25 /* the radius within which it follows and fires */

enum {
    SHIP_RELOAD_TICKS = 18,
    SHIP_AWAY_TICKS = 150,   /* between a ship's loss and the next */
    SHIP_SHIELD_TICKS = 250, /* to get clear of whatever is at the centre */
    ENEMY_RELOAD_TICKS = 130,
    ENEMY_FLEE_TICKS = 300,
    ENEMY_ARMOUR = 2, /* the hits that destroy it, under arcade rules */
    ENEMY_POINTS = 500,
    WAVE_GAP_TICKS = 200, /* between waves */
    ARCADE_LIVES = 3,
    MOST_LIVES = 9,
};

typedef enum { RULES_ARCADE, RULES_CLASSIC } Rules;
typedef enum { STATUS_PLAYING, STATUS_LOST, STATUS_WON } Status;
typedef enum { ENEMY_DRIFTING, ENEMY_FOLLOWING, ENEMY_FLEEING } EnemyMode;

/* An arcade rock splits into two of the next size. A classic rock is always ROCK_SMALL. */
typedef enum { ROCK_SMALL, ROCK_MEDIUM, ROCK_LARGE, ROCK_SIZES } RockSize;

typedef struct {
    Body body;
    double heading; /* degrees */
    int thrust;     /* in the last tick: -1, 0 or 1 */
    int reload_ticks;
    int away_ticks; /* destroyed, and waiting to come back */
    int shield_ticks;
} Ship;

typedef struct {
    Body body;
    double radius;
    RockSize size;
    int id; /* also picks its outline */
} Rock;

typedef struct {
    Body body;
    bool hostile;
} Bullet;

typedef struct {
    Body body;
    EnemyMode mode;
    int flee_ticks, reload_ticks, hits;
} Enemy;

typedef struct {
    Rules rules;
    Status status;
    uint64_t seed;
    Rng rng;
    int tick, score, lives, wave, next_id;
    int wave_gap_ticks;      /* until the next wave */
    int waiting[ROCK_SIZES]; /* rocks that found `rocks` full, and come when it has room */
    Ship ship;
    int rock_count, bullet_count, enemy_count;
    Rock rocks[MOST_ROCKS];
    Bullet bullets[MOST_BULLETS];
    Enemy enemies[MOST_ENEMIES];
} Asteroids;

extern const char *const ASTEROIDS_RULES_NAMES[];
extern const char *const ENEMY_MODE_NAMES[];
extern const Record ASTEROIDS_SCHEMA[];

static inline double asteroids_ship_radius(const Asteroids *field)
{
    return field->rules == RULES_CLASSIC ? CLASSIC_SHIP_RADIUS : ARCADE_SHIP_RADIUS;
}

static inline bool asteroids_has_ship(const Asteroids *field)
{
    return field->ship.away_ticks == 0 && field->status != STATUS_LOST;
}

/* False if there is no room for another bullet. */
bool asteroids_fire(Asteroids *field, Vec from, Vec direction, bool hostile);

/* A random place at least `distance` from the ship, which must be under half the field. */
Vec asteroids_far_spot(Asteroids *field, double distance);

/* Adds to the score, and gives the extra lives that it earns. */
void asteroids_award(Asteroids *field, int points);
