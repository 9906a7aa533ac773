/* What Bounce looks like. */
#pragma once

#include "games/game.h"

void bounce_draw(const void *state, const View *view, Scene *scene);
