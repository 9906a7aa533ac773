/* Where things are put: at the start of a round, and as fuel and balls come back. */
#pragma once

#include "games/melee/state.h"

/* A round with the balls in a ring, and nothing else. */
void melee_begin(Melee *melee, uint64_t seed, Manner level, int ball_count);

/* Adds the seed's mines and fuel to that. */
void melee_furnish(Melee *melee);

/* Plants a fuel that is ripe after `regrow_ticks`, if there is room. `taken_at` is where the last
 * one was. */
void melee_plant(Melee *melee, Vec taken_at);

/* Takes the ball out of play, empty, and picks a place far from the others for its return. */
void melee_send_away(Melee *melee, int seat);

/* Adds a ball, which comes in as a caught one does, and a fuel to go with it. */
void melee_add_ball(Melee *melee);
