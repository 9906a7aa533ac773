/* The enemies of Asteroids.
 *
 * The sentry is the classic rules' enemy. It drifts, follows and fires at the nearest ship in its
 * range, and flees when hit.
 *
 * A saucer circles the nearest ship and fires at it. The mothership holds its course and fires fans
 * of shots. Both are in the mode ENEMY_FOLLOWING only while they are about to fire, as a
 * warning. */
#pragma once

#include "games/asteroids/state.h"

enum { WAVES_PER_MOTHERSHIP = 5 };

/* Returns a sentry at a random place from which it senses no ship. */
Enemy sentry_new(Asteroids *field);

/* Returns a saucer or a mothership that waits before its first shot, to give the player time to
 * react. */
Enemy saucer_new(const Asteroids *field, EnemyKind kind, Body body);

/* Returns a saucer or a mothership that comes in from an edge, far from the ships. */
Enemy saucer_arriving(Asteroids *field, EnemyKind kind);

/* Adds the enemy to the field, unless there are MAX_ENEMIES already. */
void enemy_add(Asteroids *field, Enemy enemy);

void enemy_advance(Asteroids *field, Enemy *enemy);

/* Applies a hit by the seat. If the hit destroys the enemy, the seat scores, and the last enemy in
 * the array moves to `index`. */
void enemy_hit(Asteroids *field, int index, int seat);

double enemy_radius(const Enemy *enemy);

/* Returns the number of hits that destroy an undamaged enemy of this kind in this wave. */
int enemy_armour(const Asteroids *field, const Enemy *enemy);

/* Returns the first enemy of that kind, or NULL. */
const Enemy *enemy_find(const Asteroids *field, EnemyKind kind);
