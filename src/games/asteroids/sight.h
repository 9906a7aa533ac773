/* The field as a ship sees it: what can kill it, where to aim, and what it is aiming at. Pilots,
 * the aim assist and the gun sight share it. No rule does. */
#pragma once

#include "games/asteroids/state.h"

enum { SIGHT_MAX_OBJECTS = MAX_ROCKS + MAX_ENEMIES + MAX_BULLETS };

/* Something that can kill. */
typedef struct {
    Vec offset; /* from the ship, the shortest way, which may cross an edge */
    Vec vel;
    double radius;
    bool shootable; /* a shot at it would do some good */
    bool explosive;
} Object;

typedef struct {
    Object object;
    Vec aim; /* where a bullet fired now would meet it, from the ship */
} Lock;

/* Returns how many there are. */
int sight_survey(const Asteroids *field, int seat, Object objects[SIGHT_MAX_OBJECTS]);

/* The narrowest gap between the object and a ship that flies at `vel`, within `seconds`. */
double sight_gap(const Asteroids *field, const Object *object, Vec vel, double seconds);

/* Where a bullet fired now would meet the object, from the ship. False if it would leave the field
 * before that. */
bool sight_lead(const Asteroids *field, int seat, const Object *object, Vec *aim);

/* Finds the first thing that a shot would hit, if the ship may turn for one tick as it fires. */
bool sight_lock(const Asteroids *field, int seat, Lock *lock);

/* The command's turn that brings the nose nearest to that direction. */
double sight_turn(const Asteroids *field, int seat, Vec direction);
