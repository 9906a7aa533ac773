/* The tick of Bounce under rules revision 1, in which buttons walk a frozen list of twelve levels.
 *
 * Replays of format 1 hold those buttons and not the levels that they led to, so the list must
 * never change. Live play does not use it: there the game's `next_setup` takes such a button first,
 * and opens a level of data/levels/, which the replay records. */
#pragma once

#include "games/bounce/rules.h"

void bounce_revision1_step(Bounce *bounce, Command command);
