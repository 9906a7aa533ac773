/* The surroundings in which the guard, steering and planners fly a ball: still mines inside the
 * walls of the unit square, and the ball's own size and thrust. */
#pragma once

#include "engine/vec.h"

typedef struct {
    const Vec *mines;
    int mine_count;
    double mine_radius;
    double ball_radius;
    double thrust; /* the ball's acceleration */
} Space;

/* The distance between centres at which the ball touches a mine. */
static inline double space_mine_reach(const Space *space)
{
    return space->mine_radius + space->ball_radius;
}
