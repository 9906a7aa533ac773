/* The enemy: it drifts, follows and fires at a ship that it senses, and flees once hit. */
#pragma once

#include "games/asteroids/state.h"

/* Does nothing if there are MOST_ENEMIES already. */
void enemy_add(Asteroids *field);
void enemy_advance(Asteroids *field, Enemy *enemy);

/* Puts it to flight, or under arcade rules destroys it at the last hit. */
void enemy_hit(Asteroids *field, int index);
