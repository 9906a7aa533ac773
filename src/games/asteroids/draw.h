/* Asteroids as a scene. */
#pragma once

#include "games/view.h"

void asteroids_add_effects(const void *before, const void *after, Effects *effects);
void asteroids_draw(const void *state, const View *view, Scene *scene);
