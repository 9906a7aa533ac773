/* Bounce: a ball to throw, in a sandbox or through levels of fuel and mines. */
#pragma once

#include "games/game.h"

extern const Game BOUNCE_GAME;
