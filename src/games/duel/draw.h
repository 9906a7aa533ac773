/* The duel as a scene. */
#pragma once

#include "games/duel/rules.h"
#include "games/view.h"

void duel_observe(const void *before, const void *after, Effects *effects);

/* The arena alone, without panels or a banner. */
void duel_draw_arena(const Duel *duel, const View *view, Scene *scene);

static inline Role duel_role(int side)
{
    return side == RED ? ROLE_RED : ROLE_BLUE;
}
