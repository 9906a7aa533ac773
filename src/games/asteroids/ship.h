/* The ships: flying, firing, hyperspace, being destroyed and coming back, alone or in a crew. */
#pragma once

#include "games/asteroids/state.h"
#include "games/asteroids/voyage/upgrades.h"

/* Puts a new ship for the seat at its starting place. The seat keeps its points. */
void ship_launch(Asteroids *field, int seat);

/* Launches the seat's ship into a game that is under way, with a shield. */
void ship_relaunch(Asteroids *field, int seat);

/* Returns the numbers of the seat's gun and engine, under any rules. */
Fit ship_fit(const Asteroids *field, int seat);

/* Turns, thrusts, fires or jumps, as the command says. The ship must be on the field. */
void ship_apply_command(Asteroids *field, int seat, Command command);

/* Turns and thrusts as the command says, and works the gun without making a shot. */
void ship_project_command(Asteroids *field, int seat, Command command);

/* Moves the ship, or counts down to its return from hyperspace or destruction. */
void ship_advance(Asteroids *field, int seat);

/* Counts the ship's bullets in flight, without the side shots of a triple. */
int ship_shots_in_flight(const Asteroids *field, int seat);

/* Whether the ship's gun could fire in the next tick. */
bool ship_can_fire(const Asteroids *field, int seat);

bool ship_is_vulnerable(const Asteroids *field, int seat);
void ship_destroy(Asteroids *field, int seat);

/* Takes the seat's ship, with its shots and devices, out of the game. That costs no life, and the
 * seat keeps its points. */
void ship_resign(Asteroids *field, int seat);

/* Destroys the ship or, in a voyage, takes a point of its hull unless an upgrade saves it. `at` is
 * where the harm comes from, and `shot` is NULL unless a shot does it. */
void ship_harm(Asteroids *field, int seat, Harm harm, Vec at, Bullet *shot);

/* Returns the chance that a jump now would destroy the ship, which is 0 once the drive has
 * cooled. */
double ship_jump_risk(const Ship *ship);

/* A crew is several ships. A destroyed ship of a crew leaves a wreck. A friend who flies to the
 * wreck in time brings the ship back for free; otherwise a replacement costs one of the crew's
 * lives. When the last life is gone the last stand begins, in which only a rescue brings a ship
 * back. */

/* The distance between centres for a rescue: generous, since a ship is steered in taps. */
#define RESCUE_REACH 0.09

/* Adds a shielded ship after the last, unless there are MAX_SHIPS already. */
void crew_add_ship(Asteroids *field);

/* Brings back the wrecks that are rescued or have waited long enough, and ends the game when all
 * the ships that are left are wrecks and none can be replaced. */
void crew_advance(Asteroids *field);

/* Returns the seat of the nearest ship within reach of this seat's wreck, or NO_SEAT. */
int crew_rescuer(const Asteroids *field, int seat);
