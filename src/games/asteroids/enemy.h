/* What the kinds of enemy have in common: coming, moving, and being hit. sentry.h and saucer.h say
 * how each of them fights. */
#pragma once

#include "games/asteroids/state.h"

enum { WAVES_PER_MOTHERSHIP = 5 };

/* Does nothing if there are MAX_ENEMIES already. */
void enemy_add(Asteroids *field, Enemy enemy);

void enemy_advance(Asteroids *field, Enemy *enemy);

/* The last hit that its armour takes scores for the seat, and the last enemy takes its place. */
void enemy_hit(Asteroids *field, int index, int seat);

double enemy_radius(const Enemy *enemy);

/* The hits that destroy it, from new. */
int enemy_armour(const Asteroids *field, const Enemy *enemy);

/* The first of that kind, or NULL. */
const Enemy *enemy_find(const Asteroids *field, EnemyKind kind);
