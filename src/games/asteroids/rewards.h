/* What a ship earns: points, the multiplier that hits in a row build, extra lives, and pick-ups. */
#pragma once

#include "games/asteroids/state.h"

enum { HITS_PER_MULTIPLIER_STEP = 3, MAX_MULTIPLIER = 10 };

/* Returns the multiplier for `streak` hits in a row. It is always 1 under rules without
 * `extras`. */
int score_multiplier(const Asteroids *field, int streak);

/* Adds the points, and gives the extra lives that they earn. */
void score_add(Asteroids *field, int seat, int points);

/* Does that with the points times the seat's multiplier. */
void score_award(Asteroids *field, int seat, int points);

/* Returns the seat's part of the crew's score. */
int score_share(const Asteroids *field, int seat);

/* These record that a ship's bullet has hit something, or has left the field. */
void score_hit(Asteroids *field, const Bullet *bullet);
void score_miss(Asteroids *field, const Bullet *bullet);

#define PICKUP_RADIUS 0.035 /* generous, since a ship is steered in taps */

/* Leaves a pick-up of a random kind where `from` was, unless there are MAX_PICKUPS already. */
void pickups_drop(Asteroids *field, Body from);

/* Leaves salvage, which adds one to the streak of the ship that takes it, and helps to make its
 * special move ready. */
void pickups_drop_salvage(Asteroids *field, Vec place);

/* Moves the pick-ups, gives each to a ship that touches it, and removes those whose time is up. */
void pickups_advance(Asteroids *field);
