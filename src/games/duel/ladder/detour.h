/* Finding the way round a wall of mines. steer_to() passes one mine at a time, and so gets wedged
 * between two that leave no gap. Only hand-made arenas have such walls. */
#pragma once

#include "engine/space.h"

/* False unless a wall of mines is in the way and there is a way round it. The waypoint is then the
 * farthest spot on that way which is in plain sight. */
bool detour_find(const Space *space, Vec from, Vec target, Vec *waypoint);
