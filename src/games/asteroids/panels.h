/* The words round the field: its title, both panels, and the banner at the end. */
#pragma once

#include "games/asteroids/state.h"
#include "games/game.h"

void asteroids_draw_panels(const Asteroids *field, const View *view, Scene *scene);
