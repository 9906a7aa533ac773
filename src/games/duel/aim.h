/* The aim assist. A fuel is smaller than a cell and the keys give eight directions, so a thrust
 * that would just miss a fuel, or a ball that can be caught, is turned a little to hit it. */
#pragma once

#include "games/duel/rules.h"

Vec aim_assist(const Duel *duel, int side, Body body, Vec wish);
