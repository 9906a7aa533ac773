/* Saucers, which circle the nearest ship and fire at it, and the mothership, which holds its course
 * and fires fans of shots. Either is ENEMY_FOLLOWING only while it is about to fire, as a warning.
 */
#pragma once

#include "games/asteroids/state.h"

/* It leaves time to react before its first shot. */
Enemy saucer_new(const Asteroids *field, EnemyKind kind, Body body);

/* One that comes in from the edge that is furthest from the ships. */
Enemy saucer_arriving(Asteroids *field, EnemyKind kind);

void saucer_steer(Asteroids *field, Enemy *saucer);

/* An angry one fires wider fans, and more often. */
void saucer_steer_mothership(Asteroids *field, Enemy *mothership, bool angry);

/* Raises the mothership's shield for a while, and sends it off across the line of fire. */
void saucer_dash(Enemy *mothership, Vec attacker);
