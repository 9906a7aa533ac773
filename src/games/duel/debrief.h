/* Finds where a duel was decided, and what a player's route cost them. */
#pragma once

#include "games/debrief.h"

extern const GameDebrief DUEL_DEBRIEF;
