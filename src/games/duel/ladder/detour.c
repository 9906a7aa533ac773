#include "games/duel/ladder/detour.h"

#include "engine/collide.h"
#include "text/util.h"

enum { GRID = 40, CELLS = GRID * GRID }; /* finer finds narrower gates, and costs more */

#define BERTH 0.008 /* the least room on either side of a ball, for a gap to count as a way */

static bool has_close_neighbour(const Space *space, int mine)
{
    const double closed = 2 * (space_mine_reach(space) + BERTH);
    for (int i = 0; i < space->mine_count; i++)
        if (i != mine && collide_circles(space->mines[i], space->mines[mine], closed))
            return true;
    return false;
}

static bool wall_between(const Space *space, Vec from, Vec to)
{
    for (int i = 0; i < space->mine_count; i++)
        if (collide_path(from, to, space->mines[i], space_mine_reach(space)) &&
            has_close_neighbour(space, i))
            return true;
    return false;
}

static int cell_at(int column, int row)
{
    return int_clamp(row, 0, GRID - 1) * GRID + int_clamp(column, 0, GRID - 1);
}

static Vec centre_of(int cell)
{
    const int row = cell / GRID;
    return vec((cell % GRID + 0.5) / GRID, (row + 0.5) / GRID);
}

/* Breadth first from the target, so the first cell that is in sight is the nearest to it. */
bool detour_find(const Space *space, Vec from, Vec target, Vec *waypoint)
{
    static const int steps[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (!wall_between(space, from, target))
        return false;
    const double reach = space_mine_reach(space);
    int queue[CELLS] = {cell_at((int)(target.x * GRID), (int)(target.y * GRID))};
    bool seen[CELLS] = {false};
    seen[queue[0]] = true;
    for (int head = 0, tail = 1; head < tail; head++) {
        const int cell = queue[head];
        if (collide_path_distance(from, centre_of(cell), space->mines, space->mine_count) > reach) {
            *waypoint = centre_of(cell);
            return true;
        }
        for (int i = 0; i < COUNT_OF(steps); i++) {
            const int next = cell_at(cell % GRID + steps[i][0], cell / GRID + steps[i][1]);
            if (!seen[next] &&
                collide_any(centre_of(next), space->mines, space->mine_count, reach + BERTH) < 0)
                queue[tail++] = next;
            seen[next] = true;
        }
    }
    return false;
}
