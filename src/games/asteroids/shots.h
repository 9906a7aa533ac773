/* Bullets in flight, and what a bullet or a ship runs into. */
#pragma once

#include "games/asteroids/state.h"

/* Moves each bullet for one tick, and applies its hits. A hit is tested over the whole tick, from
 * the positions at the tick's start, so no bullet passes through a target between ticks. */
void shots_advance(Asteroids *field);

/* Harms the seat's ship if it runs into a rock or an enemy in this tick. */
void shots_crash_ship(Asteroids *field, int seat);
