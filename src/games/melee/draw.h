/* What Melee looks like: the arena, the panels and the effects. */
#pragma once

#include "games/effects.h"
#include "games/game.h"
#include "games/melee/state.h"

#define MELEE_SEAT_NAMES "red", "blue", "green", "pink", "silver", "violet", "teal", "orange"

extern const Role MELEE_ROLES[MAX_SEATS];

void melee_draw_arena(const Melee *melee, const View *view, Scene *scene);
void melee_draw_panels(const Melee *melee, const View *view, Scene *scene);

/* Compares two successive states, and adds an effect for each thing that happened between them. */
void melee_add_effects(const void *before, const void *after, Effects *effects);
