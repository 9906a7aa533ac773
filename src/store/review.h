/* Finds every problem of a map or a mission: what does not read, and what reads but cannot work. */
#pragma once

#include "games/mission.h"

void review_map(const Game *game, Source map, Warnings *problems);

/* Leaves in `mission` as much as could be read. */
void review_mission(Mission *mission, Source file, Warnings *problems);

/* Returns whether a mission that opens has a problem, and if so words the worst for its player. The
 * message names no file. */
bool review_mission_for_player(Source file, Error *warning);
