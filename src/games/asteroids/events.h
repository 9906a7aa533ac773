/* Sees what has happened between two states of Asteroids, and answers with effects. */
#pragma once

#include "games/effects.h"

void asteroids_add_effects(const void *before, const void *after, Effects *effects);
