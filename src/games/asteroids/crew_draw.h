/* What only a crew's picture has: who each ship is, the wrecks, and the list of the crew. A ship is
 * known by its number as well as by its colour. */
#pragma once

#include "games/asteroids/state.h"
#include "games/game.h"

/* Labels the ships, draws the wrecks, and says how to rescue one. */
void crew_draw_arena(const Asteroids *field, const View *view, Scene *scene);

/* Two lines for each ship. */
void crew_draw_list(const Asteroids *field, const View *view, Panel *panel);
