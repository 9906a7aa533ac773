/* A ship: flying, firing, hyperspace, and being lost and coming back. */
#pragma once

#include "games/asteroids/state.h"

/* Puts the seat's ship at its starting place, as new. */
void ship_launch(Asteroids *field, int seat);

/* The same, into a game under way, and so with a shield. */
void ship_relaunch(Asteroids *field, int seat);

/* Turns, thrusts, fires or jumps. The ship must be on the field. */
void ship_obey(Asteroids *field, int seat, Command command);

/* Moves it, or brings it nearer to coming back. */
void ship_advance(Asteroids *field, int seat);

/* Those that it aimed, without the spare ones of a triple. */
int ship_shots_in_flight(const Asteroids *field, int seat);

/* Whether its gun would fire in the next tick. */
bool ship_can_fire(const Asteroids *field, int seat);

bool ship_is_vulnerable(const Asteroids *field, int seat);
void ship_destroy(Asteroids *field, int seat);

/* The chance that a jump now would destroy it: 0 once its drive has cooled. */
double ship_jump_risk(const Ship *ship);
