/* Whether a game's rule set is worth naming beside a result. */
#pragma once

#include "games/game.h"

#include <string.h>

/* Rule sets that are named after pilots say only how well the game's usual pilot flies. Returns
 * false if they are such, and the pilot of this name is another. */
static inline bool rule_sets_affect(const Game *game, const char *pilot_name)
{
    return !game->rule_sets || !game_find_pilot(game, game->rule_sets[0]) ||
           strcmp(pilot_name, game_substitute(game)->name) == 0;
}
