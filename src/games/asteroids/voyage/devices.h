/* How devices move, and what they do: blasts, beams, wells, mines, drones and the like. */
#pragma once

#include "games/asteroids/state.h"

#define TETHER_LENGTH 0.17

/* Plays one tick of every device, and removes those whose time is up. */
void devices_advance(Asteroids *field);

/* For drawing ahead: moves the devices that follow a ship, and lets nothing happen. */
void devices_project(Asteroids *field);

/* Returns the distance from a point to the device's edge, which is negative inside it. */
double device_distance(const Asteroids *field, const Device *device, Vec point);
