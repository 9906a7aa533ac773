/* Where things are put in Melee: at the start of a round, from a seed or a mission's map, and when
 * fuel and balls come back. */
#pragma once

#include "games/melee/state.h"
#include "games/setup.h"

/* Starts a round with the balls in a ring, and no mines or fuel. */
void melee_begin(Melee *melee, uint64_t seed, Difficulty difficulty, int ball_count);

/* Gives a round that melee_begin() started three minutes, no crown and no finale. Those are the
 * rules of revision 1, and of a map that asks for no others. */
void melee_make_plain(Melee *melee);

/* Adds random mines and fuel to a round that melee_begin() started. */
void melee_place_mines_and_fuel(Melee *melee);

/* Schedules a new fuel to appear after `regrow_ticks`, if there is room. `taken_at` is the position
 * of the fuel that it replaces. */
void melee_schedule_fuel(Melee *melee, Vec taken_at);

/* Takes the ball out of play, empties its fuel, and picks a place far from the others for its
 * return. */
void melee_remove_from_play(Melee *melee, int seat);

/* Adds a ball, which enters as a caught ball does, and one more fuel. */
void melee_add_ball(Melee *melee);

/* Starts a round from the setup's map, whose lines spaceballs(5) describes. A failure leaves the
 * state unchanged. */
bool melee_read_opening(Melee *melee, const Setup *setup, Error *error);
