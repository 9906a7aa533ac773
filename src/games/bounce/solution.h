/* A level's solution: playing it, noting one from a player's commands, and searching for one. */
#pragma once

#include "games/bounce/level.h"
#include "games/maps.h"

/* Its `note` empties the lines when the level is started again, so they must hold nothing else. */
extern const MapSolutions BOUNCE_SOLUTIONS;

/* Appends a `solution` line for each throw. */
void solution_write(const Shot *shots, int count, Buffer *lines);
