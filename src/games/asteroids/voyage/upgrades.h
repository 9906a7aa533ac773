/* What a ship of the Voyage is fitted with: its type, and its upgrades.
 *
 * An upgrade is a row of UPGRADES and at most one function. The row changes the ship's numbers, and
 * the function is called on one kind of occasion. A function only changes what it is handed, and
 * adds shots and devices; it hits nothing itself, so no chain of upgrades can run away in one
 * tick. */
#pragma once

#include "games/asteroids/state.h"

enum { MAX_UPGRADES = 64, KIN_FOR_A_CROWN = 5, KIN_PERCENT = 4 };

#define RAM_SPEED 0.2 /* the least speed at which a ram works */

/* The numbers of a ship. In an upgrade's row each double is a factor, or 0 for no change, and each
 * int is added. */
typedef struct {
    double damage;
    double reload; /* ticks */
    double shot_speed;
    double range; /* how far a shot flies */
    double thrust;
    double recharge; /* the ticks from one special move to the next */
    int side_shots;  /* on each side of the aimed shot */
    int pierce, bounces;
} Fit;

typedef enum {
    ON_NOTHING,
    ON_TAKE,    /* the upgrade has been chosen */
    ON_WAVE,    /* a wave begins, with no devices on the field */
    ON_TICK,    /* a tick has passed */
    ON_SHOT,    /* `shot` is about to leave the gun */
    ON_LAUNCH,  /* `shot` is about to leave the gun, or anything else of the ship's but a drone */
    ON_BOUNCE,  /* `shot` has bounced or leapt */
    ON_HIT,     /* `enemy` is about to take `damage`, from `shot` unless that is NULL */
    ON_KILL,    /* `enemy`, or a rock if that is NULL, has been destroyed `at` a place */
    ON_DEVICE,  /* `device` is about to be added */
    ON_EXPIRE,  /* the time of `device` is up */
    ON_SPECIAL, /* the ship has made its special move */
    ON_EDGE,    /* the guard has begun to brake the ship, or the ship has crossed an edge */
    ON_HARM,    /* a thing `at` a place is about to do `harm`, unless `damage` is made 0 */
} Occasion;

/* What an upgrade's function is handed. The Occasion says which of the last members are set. */
typedef struct {
    Asteroids *field;
    int seat;
    Ship *ship; /* upgrades_react() fills this in */
    Vec at;
    Bullet *shot;
    Device *device;
    const Enemy *enemy;
    double damage;
    double shield_share; /* on a hit: the share of the damage that gets through a shield */
    bool interrupts;     /* on a hit: the enemy's attack is called off */
    HarmKind harm;
} Trigger;

/* The upgrades of one family make one way of playing. */
typedef enum {
    FAMILY_SNIPER,
    FAMILY_RICOCHET,
    FAMILY_RAMMER,
    FAMILY_MINER,
    FAMILY_DRONES,
    FAMILY_GRAVITY,
    FAMILY_STORM,
    FAMILY_COUNT,
} Family;

typedef struct {
    const char *name;
    Family family;
    const char *about;
    const char *price; /* what it costs, as a sentence; NULL for nothing */
    const char *after; /* the upgrade that must be held first; NULL for the root of a tree */
    const char *with;  /* other upgrades that it combines with, separated by commas */
    bool opens;        /* it may be offered in the first draft */
    bool crown;        /* it is offered only to a ship with KIN_FOR_A_CROWN of its family */
    int since;         /* the first revision that offers it; 0 for all */
    Fit fit;
    Occasion when;
    int every; /* if not 0, the function is called only once in this many ticks or shots */
    void (*react)(Trigger *trigger);
} Upgrade;

/* What a player must do in one voyage before the menu offers a ship. No rule reads it. */
typedef struct {
    const char *about; /* NULL for a ship that is open from the start */
    int bosses, sector;
    bool crown;
} Feat;

typedef struct {
    const char *name;
    const char *about;
    const char *special; /* the name of its special move */
    int hull;
    Fit fit;
    void (*make_special_move)(Trigger *trigger);
    void (*begin_wave)(Trigger *trigger); /* may be NULL */
    Feat feat;
} ShipType;

/* Each ends with {0}. Saves hold an upgrade as its index, so a new one goes last. */
extern const Upgrade UPGRADES[];
extern const ShipType SHIP_TYPES[];
extern const int UPGRADE_COUNT;
extern const char *const FAMILY_NAMES[FAMILY_COUNT];

static inline UpgradeSet upgrade_bit(int upgrade)
{
    return (UpgradeSet)1 << upgrade;
}

/* Returns the index of the upgrade with that name, or -1. */
int upgrade_find(const char *name);

/* Counts the upgrades of the set that are in the family. */
int upgrades_in_family(UpgradeSet upgrades, Family family);

/* Returns the factor on all the damage that a ship with these upgrades does. Each upgrade adds
 * KIN_PERCENT for every earlier one of its family, which rewards drafting to a plan. */
double upgrades_focus(UpgradeSet upgrades);

/* Returns the numbers of the seat's ship, with all its upgrades. */
Fit upgrades_fit(const Asteroids *field, int seat);

/* Calls the function of each of the seat's upgrades that waits for this occasion. */
void upgrades_call(Occasion occasion, Trigger *trigger);

/* Does that only for a ship that has upgrades, so that the other rules run none of this code. */
static inline void upgrades_react(Occasion occasion, Trigger *trigger)
{
    trigger->ship = &trigger->field->ships[trigger->seat];
    if (trigger->ship->upgrades != 0)
        upgrades_call(occasion, trigger);
}

void upgrades_take(Asteroids *field, int seat, int upgrade);
void upgrades_begin_wave(Asteroids *field, int seat);
void upgrades_fire(Asteroids *field, int seat);
void upgrades_make_special_move(Asteroids *field, int seat);

/* Adds a device that belongs to the seat, as its upgrades modify it. */
void upgrades_add_device(Asteroids *field, int seat, Device device);

/* Returns a blast that goes off at once. */
Device upgrades_blast(Vec place, double radius, int damage);
