/* Melee's answers to events. */
#pragma once

#include "games/effects.h"

void melee_add_effects(const void *before, const void *after, Effects *effects);
