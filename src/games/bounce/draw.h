/* What Bounce looks like. */
#pragma once

#include "games/view.h"

void bounce_add_effects(const void *before, const void *after, Effects *effects);
void bounce_draw(const void *state, const View *view, Scene *scene);
