/* A person's controls in the duel: a Steering, and the targets that the target key gives it. */
#pragma once

#include "games/duel/rules.h"
#include "games/steering.h"

extern const Controls DUEL_CONTROLS;

Surroundings duel_surroundings(const Duel *duel, int side);
