/* Every kind of enemy in Asteroids. An enemy is a row of ENEMY_TYPES and at most one function.
 *
 * A row with `warning_ticks` gets its modes from enemy.c: it rests, warns, strikes, may be dazed,
 * and rests again. Its function only says how it moves and what it does in each mode, so nothing
 * strikes without a warning. */
#pragma once

#include "games/asteroids/state.h"
#include "games/scene.h"

typedef enum {
    RANK_EARLIER, /* it belongs to the earlier rules */
    RANK_MINION,  /* it comes only out of another enemy */
    RANK_ROLE,    /* it comes in a voyage's groups */
    RANK_BOSS,
} EnemyRank;

typedef struct {
    const char *name;
    EnemyRank rank;
    int points;
    double radius;
    /* Sets the enemy's velocity for this tick, and makes its attacks. */
    void (*act)(Asteroids *field, Enemy *enemy);
    void (*struck)(Asteroids *field, Enemy *enemy, int seat); /* after a hit; may be NULL */
    bool wraps; /* it crosses the edges of open space; the others turn back */

    /* The rest is the Voyage's. */
    char letter; /* stands for it in a written group */
    Role role;
    int armour; /* in the first wave */
    int rest_ticks, warning_ticks, strike_ticks, daze_ticks;
    int lateness; /* from 0 to 2: a higher number is first met later */
    int since;    /* the first revision in which it comes; 0 for all */
    const char *habit, *answer;
    double sense_range; /* the circle within which it notices a ship; 0 if it always does */
} EnemyType;

/* Ends with {0}. A hash holds an enemy's kind as its index, so a new row goes last. */
extern const EnemyType ENEMY_TYPES[];

static inline const EnemyType *enemy_type(const Enemy *enemy)
{
    return &ENEMY_TYPES[enemy->kind];
}

static inline double enemy_radius(const Enemy *enemy)
{
    return enemy_type(enemy)->radius;
}

/* Each returns the kind with that name or that letter, which must exist. */
int enemy_kind_named(const char *name);
int enemy_kind_lettered(char letter);

/* Returns the factor on all armour in the present wave. It grows ever faster, as the damage of a
 * ship does whose upgrades combine; a ship whose upgrades do not is overrun. */
double enemy_toughness(const Asteroids *field);

/* Returns how much longer warnings and rests are in the present wave. The first waves leave a
 * beginner time to read the screen. */
int enemy_gentleness_percent(const Asteroids *field);

int enemy_warning_ticks(const Asteroids *field, const Enemy *enemy);

/* Marks a place at which an enemy of the Voyage will arrive, with the armour that the wave, the
 * difficulty and the crew give it. */
void enemy_send(Asteroids *field, int kind, Vec place);

void enemy_set_mode(Enemy *enemy, EnemyMode mode);
