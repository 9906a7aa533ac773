/* Sees what has happened between two states of a duel, and answers with effects. */
#pragma once

#include "games/effects.h"

void duel_add_effects(const void *before, const void *after, Effects *effects);

/* A catch, and where it was. */
bool duel_highlight(const void *state, Vec *at);
