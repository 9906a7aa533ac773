/* Draws Melee's arena; panels.h draws the text. */
#pragma once

#include "games/game.h"
#include "games/melee/state.h"

#define MELEE_SEAT_NAMES "red", "blue", "green", "pink", "silver", "violet", "teal", "orange"

extern const Role MELEE_ROLES[SEATS_MAX];

/* The seat of the one person at this screen; NO_SEAT if there is none, or more than one. */
int melee_viewer(const Melee *melee, const View *view);

void melee_draw_arena(const Melee *melee, const View *view, Scene *scene);
