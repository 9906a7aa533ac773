/* Melee's tick. A ball that touches one with less fuel catches it, and turns its own fuel into
 * points. */
#pragma once

#include "games/melee/state.h"

void melee_step(Melee *melee, const Command *commands);

/* The wish, with its thrust bent and its boost held back if it would lead to a crash. It is a
 * Game's `guard`. */
Command melee_guard(const void *state, int seat, Command wish);

/* Two decimals are a third of a degree, and keep a replay's lines short and few. */
static inline Vec melee_rounded(Vec wish)
{
    const Vec unit = vec_unit(wish);
    return vec(round(100 * unit.x) / 100, round(100 * unit.y) / 100);
}
