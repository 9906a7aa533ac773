/* Points, and the multiplier that hits in a row build. */
#pragma once

#include "games/asteroids/state.h"

enum { HITS_PER_MULTIPLE = 3, MAX_MULTIPLIER = 10 };

/* What so many hits in a row multiply points by. Always 1 under rules that have no multiplier. */
int score_multiplier(const Asteroids *field, int streak);

/* Adds the points, times the seat's multiplier, and gives the extra lives that they earn. */
void score_award(Asteroids *field, int seat, int points);

/* The seat's part of the score. */
int score_share(const Asteroids *field, int seat);

/* Each counts a ship's bullet that has come to its end. */
void score_hit(Asteroids *field, const Bullet *bullet);
void score_miss(Asteroids *field, const Bullet *bullet);
