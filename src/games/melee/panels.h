/* Melee's text: the clock, a person's instruments, the standings and the result. */
#pragma once

#include "games/game.h"
#include "games/melee/state.h"

void melee_draw_panels(const Melee *melee, const View *view, Scene *scene);
