/* Bounce: a ball to throw, in a sandbox or through levels of fuel and mines. */
#pragma once

#include "games/game.h"

extern const Game BOUNCE_GAME;
/* The pilot that plays beside the menu. It only lobs at the fuel, so that it gives no solution
 * away. */
extern const BuiltinPilot BOUNCE_LOBBER;
