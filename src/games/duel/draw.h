/* Draws the duel's arena; panels.h draws the text. */
#pragma once

#include "games/duel/rules.h"
#include "games/game.h"

/* The arena alone, without panels or a banner. */
void duel_draw_arena(const Duel *duel, const View *view, Scene *scene);

static inline Role duel_role(int side)
{
    return side == RED ? ROLE_RED : ROLE_BLUE;
}
