/* Sees what has happened between two states of Bounce, and answers with effects. */
#pragma once

#include "games/effects.h"

void bounce_add_effects(const void *before, const void *after, Effects *effects);
