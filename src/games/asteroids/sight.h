/* The field as one ship sees it: what can destroy the ship, where to aim, and what the gun points
 * at. The pilot, the aim assist and the gun sight use this module; the rules do not. */
#pragma once

#include "games/asteroids/state.h"

enum { MAX_HAZARDS = MAX_ROCKS + MAX_ENEMIES + MAX_BULLETS };

/* A rock, an enemy or a hostile shot. */
typedef struct {
    Vec offset; /* the shortest vector from the ship, which may cross an edge */
    Vec vel;
    double radius;
    bool shootable; /* a shot at the hazard would have an effect */
    bool explosive;
} Hazard;

typedef struct {
    Hazard hazard;
    Vec aim; /* the vector from the ship to where a bullet fired now would meet the hazard */
} AimLock;

/* Lists the hazards as the seat's ship sees them, and returns how many there are. */
int sight_list_hazards(const Asteroids *field, int seat, Hazard hazards[MAX_HAZARDS]);

/* Returns the narrowest gap, within the next `seconds`, between the hazard and a ship that flies at
 * `vel`. */
double sight_gap(const Asteroids *field, const Hazard *hazard, Vec vel, double seconds);

/* Sets `aim` to the vector from the ship to where a bullet fired now would meet the hazard. Returns
 * false if the bullet would leave the field, run out or meet an obstacle first. */
bool sight_lead(const Asteroids *field, int seat, const Hazard *hazard, Vec *aim);

/* Finds the first hazard that a shot would hit, if the ship may turn for one tick as it fires. */
bool sight_lock(const Asteroids *field, int seat, AimLock *lock);

/* Returns the command's turn, from -1 to 1, that brings the nose nearest to the direction. */
double sight_turn(const Asteroids *field, int seat, Vec direction);
