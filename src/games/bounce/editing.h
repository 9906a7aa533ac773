/* What the maker of a level needs: its parts and settings, and a list of what is wrong with it. */
#pragma once

#include "games/maps.h"

extern const MapEditing LEVEL_EDITING;

/* Warns of what keeps the level from being played, of fuel that the ball cannot reach, and of a
 * solution that fails or misses par. */
void level_review(Source source, Warnings *warnings);
