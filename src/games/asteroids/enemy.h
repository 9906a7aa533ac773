/* What all enemies share: their modes, their motion, and what a hit does to them. */
#pragma once

#include "games/asteroids/enemy_types.h"

/* A hit on a rock or an enemy. Under the earlier rules only the seat matters. */
typedef struct {
    int seat; /* the seat that scores */
    int damage;
    Vec from;        /* the side that the hit comes from, as a direction from the target */
    Bullet *shot;    /* NULL unless a shot hits */
    bool interrupts; /* an attack that is being warned of is called off, unless it is a boss's */
    bool dazes;      /* no shield helps, and the enemy is dazed: a sector's mine does this */
} Blow;

void enemy_advance(Asteroids *field, Enemy *enemy);

/* Returns the enemy's position and current velocity, which is zero while it is stunned. */
Body enemy_body(const Enemy *enemy);

/* Whether the enemy's shield would meet a hit from that direction. */
bool enemy_is_shielded(const Enemy *enemy, Vec from);

/* Applies a hit. If it destroys the enemy, the seat scores, and the last enemy in the array moves
 * to `index`. */
void enemy_hit(Asteroids *field, int index, Blow blow);

/* Returns the `hits` that destroy the enemy. */
int enemy_armour(const Asteroids *field, const Enemy *enemy);

/* Returns the first enemy of that kind, or NULL. */
const Enemy *enemy_find(const Asteroids *field, int kind);

/* Returns the voyage's boss, or NULL if none is on the field. */
const Enemy *enemy_find_boss(const Asteroids *field);
