#include "games/ghost.h"

#include <string.h>

void ghost_free(Ghost *ghost)
{
    buffer_free(&ghost->positions);
    *ghost = (Ghost){0};
}

void ghost_track(Ghost *ghost, Vec at, int checkpoints)
{
    buffer_add(&ghost->positions, (const char *)&at, sizeof at);
    ghost->ticks++;
    while (ghost->split_count < int_min(checkpoints, GHOST_MAX_SPLITS))
        ghost->splits[ghost->split_count++] = ghost->ticks;
}

Vec ghost_position(const Ghost *ghost, int tick)
{
    const int count = (int)(ghost->positions.size / sizeof(Vec));
    Vec at = {0};
    if (count > 0)
        memcpy(&at, ghost->positions.data + sizeof at * (size_t)(int_clamp(tick, 1, count) - 1),
               sizeof at);
    return at;
}
