/* Asteroids as a scene. */
#pragma once

#include "games/game.h"

void asteroids_draw(const void *state, const View *view, Scene *scene);
