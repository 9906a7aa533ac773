#include "games/ghost.h"

#include "text/util.h"

void ghost_start(Ghost *ghost, Vec at)
{
    ghost->ticks = ghost->split_count = 0;
    ghost->points[0] = at;
}

/* The point at that tick, or the next one after it. */
static int point_after(int tick)
{
    return int_min((tick + GHOST_POINT_TICKS - 1) / GHOST_POINT_TICKS, GHOST_MAX_POINTS - 1);
}

void ghost_track(Ghost *ghost, Vec at, int checkpoints)
{
    ghost->points[point_after(++ghost->ticks)] = at;
    while (ghost->split_count < int_min(checkpoints, GHOST_MAX_SPLITS))
        ghost->splits[ghost->split_count++] = ghost->ticks;
}

Vec ghost_position(const Ghost *ghost, double tick)
{
    const int last = point_after(ghost->ticks);
    const double place = tick / GHOST_POINT_TICKS;
    if (tick >= ghost->ticks || place >= last)
        return ghost->points[last];
    const Vec *from = &ghost->points[(int)place];
    return vec_step(from[0], vec_sub(from[1], from[0]), place - floor(place));
}
