/* Staying out of a hunter's reach, by playing each of a few manoeuvres out against it. */
#pragma once

#include "games/duel/rules.h"

/* A wish for the guard. */
Vec evade_wish(const Duel *duel, int side);
