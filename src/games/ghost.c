#include "games/ghost.h"

#include <string.h>

void ghost_free(Ghost *ghost)
{
    buffer_free(&ghost->positions);
    buffer_free(&ghost->spendings);
    *ghost = (Ghost){0};
}

void ghost_track(Ghost *ghost, Vec at, int checkpoints)
{
    buffer_add(&ghost->positions, (const char *)&at, sizeof at);
    ghost->ticks++;
    ghost->split_count = int_min(ghost->split_count, checkpoints); /* a level may start again */
    while (ghost->split_count < int_min(checkpoints, GHOST_MAX_SPLITS))
        ghost->splits[ghost->split_count++] = ghost->ticks;
}

static int count_spendings(const Ghost *ghost)
{
    return (int)(ghost->spendings.size / sizeof(int));
}

void ghost_spend(Ghost *ghost, int total)
{
    if (total < count_spendings(ghost))
        buffer_truncate(&ghost->spendings, (size_t)total * sizeof(int));
    for (int count = count_spendings(ghost); count < total; count++)
        buffer_add(&ghost->spendings, (const char *)&ghost->ticks, sizeof(int));
}

int ghost_spent_by(const Ghost *ghost, int tick)
{
    int count = count_spendings(ghost);
    while (count > 0 && ghost_tick_of_spending(ghost, count) > tick)
        count--;
    return count;
}

int ghost_tick_of_spending(const Ghost *ghost, int number)
{
    int tick = ghost->ticks + 1;
    if (number >= 1 && number <= count_spendings(ghost))
        memcpy(&tick, ghost->spendings.data + sizeof tick * (size_t)(number - 1), sizeof tick);
    return tick;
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
