/* Melee's tick. A ball that touches one with less fuel catches it, and turns its own fuel into
 * points. The leader wears a crown, which earns points, pays a bounty to its catcher, and can be
 * caught by any ball in a boost. In the finale a ring closes on the middle: catches inside it count
 * double, and outside it the crown loses points. */
#pragma once

#include "games/melee/state.h"

/* Plays one tick of a round that is not over. */
void melee_step(Melee *melee, const Command *commands);

/* Melee's `project`. Equal balls bump, as they will. */
void melee_project(void *state, const Command *commands);

/* Returns the seat's ball with the fuel, the shield and the fate that the forecast gives it. */
MeleeBall melee_expected_ball(const Melee *melee, int seat);

/* Melee's `guard`. If the command would lead to a crash, bends its thrust and holds back its
 * boost. */
Command melee_guard(const void *state, int seat, Command wish);

/* Returns the unit direction, rounded to two decimals. That is accurate to a third of a degree, and
 * keeps a replay's lines short and few. */
static inline Vec melee_round_direction(Vec wish)
{
    const Vec unit = vec_unit(wish);
    return vec(round(100 * unit.x) / 100, round(100 * unit.y) / 100);
}
