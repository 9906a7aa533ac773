/* Draws the duel's text: the clock, a panel for each side, and the result. */
#pragma once

#include "games/duel/rules.h"
#include "games/game.h"

void duel_draw_panels(const Duel *duel, const View *view, Scene *scene);
