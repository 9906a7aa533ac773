/* What the duel looks like: the arena, the panels and the effects. */
#pragma once

#include "games/duel/rules.h"
#include "games/effects.h"
#include "games/game.h"

void duel_draw_arena(const Duel *duel, const View *view, Scene *scene);
void duel_draw_panels(const Duel *duel, const View *view, Scene *scene);

/* Compares two successive states, and adds an effect for each thing that happened between them. */
void duel_add_effects(const void *before, const void *after, Effects *effects);

/* Returns whether the round ended in a catch, and sets `at` to the place of the catch. */
bool duel_highlight(const void *state, Vec *at);
