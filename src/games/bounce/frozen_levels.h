/* Keeps old replays of Bounce playing: the step of rules revision 1, in which the commands for the
 * next and the previous level choose from a fixed list of twelve.
 *
 * Replays of format 1 hold those commands and not the levels that they led to, so the list must
 * never change. Live play does not use it: there the game's `next_setup` takes such a command
 * first, and opens a level of data/levels/, which the replay records. */
#pragma once

#include "games/bounce/rules.h"

void frozen_levels_step(Bounce *bounce, Command command);
