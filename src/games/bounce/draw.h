/* What Bounce looks like: the level, the panels and the effects. */
#pragma once

#include "games/effects.h"
#include "games/game.h"

void bounce_draw(const void *state, const View *view, Scene *scene);

/* Compares two successive states, and adds an effect for each thing that happened between them. */
void bounce_add_effects(const void *before, const void *after, Effects *effects);
