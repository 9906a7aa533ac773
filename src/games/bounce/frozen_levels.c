#include "games/bounce/frozen_levels.h"

#include <string.h>

enum { FROZEN_CAPACITY = 9 };

/* What these levels use of a Level, which has room for twenty times as much. */
typedef struct {
    Physics physics;
    Vec start;
    int par;
    Vec fuel[FROZEN_CAPACITY];
    Vec mines[FROZEN_CAPACITY];
    int fuel_count, mine_count;
} FrozenLevel;

// clang-format off
static const struct {
    const char *name;
    FrozenLevel level;
} FROZEN[] = {
    {"lob", {{3, 0.6, 0.2}, {0.1, 0.02}, 1, .fuel_count = 3, .mine_count = 0,
        .fuel = {{0.24, 0.33}, {0.38, 0.51}, {0.55, 0.58}}}},
    {"skip", {{3, 0.7, 0.1}, {0.1, 0.02}, 2, .fuel_count = 4, .mine_count = 0,
        .fuel = {{0.25, 0.16}, {0.5, 0.04}, {0.7, 0.1}, {0.92, 0.04}}}},
    {"hurdle", {{3, 0.55, 0.25}, {0.1, 0.02}, 3, .fuel_count = 4, .mine_count = 3,
        .fuel = {{0.5, 0.6}, {0.8, 0.25}, {0.9, 0.04}, {0.12, 0.8}}, .mines = {{0.5, 0.05},
        {0.5, 0.17}, {0.5, 0.29}}}},
    {"bank", {{3, 0.7, 0.15}, {0.5, 0.02}, 3, .fuel_count = 4, .mine_count = 3,
        .fuel = {{0.88, 0.5}, {0.5, 0.8}, {0.12, 0.5}, {0.5, 0.25}}, .mines = {{0.38, 0.5},
        {0.5, 0.5}, {0.62, 0.5}}}},
    {"ice", {{3, 0.4, 0.04}, {0.3, 0.02}, 4, .fuel_count = 5, .mine_count = 2,
        .fuel = {{0.05, 0.04}, {0.68, 0.04}, {0.15, 0.6}, {0.6, 0.7}, {0.85, 0.4}},
        .mines = {{0.93, 0.05}, {0.42, 0.42}}}},
    {"moon", {{1, 0.5, 0.3}, {0.1, 0.02}, 4, .fuel_count = 5, .mine_count = 6,
        .fuel = {{0.2, 0.6}, {0.5, 0.72}, {0.8, 0.6}, {0.5, 0.3}, {0.92, 0.15}},
        .mines = {{0.1, 0.92}, {0.3, 0.92}, {0.5, 0.92}, {0.7, 0.92}, {0.9, 0.92}, {0.5, 0.5}}}},
    {"pinball", {{3, 0.7, 0.15}, {0.5, 0.92}, 4, .fuel_count = 7, .mine_count = 5,
        .fuel = {{0.15, 0.8}, {0.85, 0.8}, {0.5, 0.62}, {0.3, 0.4}, {0.7, 0.4}, {0.08, 0.2},
        {0.92, 0.2}}, .mines = {{0.3, 0.65}, {0.7, 0.65}, {0.5, 0.4}, {0.1, 0.45}, {0.9, 0.45}}}},
    {"well", {{3, 0.45, 0.3}, {0.1, 0.02}, 5, .fuel_count = 5, .mine_count = 6,
        .fuel = {{0.55, 0.55}, {0.55, 0.3}, {0.55, 0.05}, {0.92, 0.3}, {0.1, 0.85}},
        .mines = {{0.36, 0.05}, {0.36, 0.17}, {0.36, 0.29}, {0.74, 0.05}, {0.74, 0.17},
        {0.74, 0.29}}}},
    {"clay", {{3, 0.1, 0.8}, {0.5, 0.02}, 6, .fuel_count = 6, .mine_count = 4,
        .fuel = {{0.08, 0.3}, {0.25, 0.8}, {0.5, 0.55}, {0.75, 0.8}, {0.92, 0.3}, {0.5, 0.93}},
        .mines = {{0.28, 0.05}, {0.72, 0.05}, {0.3, 0.5}, {0.7, 0.5}}}},
    {"gauntlet", {{3, 0.5, 0.3}, {0.06, 0.02}, 6, .fuel_count = 9, .mine_count = 8,
        .fuel = {{0.08, 0.9}, {0.2, 0.4}, {0.34, 0.62}, {0.5, 0.05}, {0.5, 0.9}, {0.67, 0.45},
        {0.86, 0.5}, {0.92, 0.05}, {0.8, 0.35}}, .mines = {{0.34, 0.05}, {0.34, 0.18}, {0.34, 0.31},
        {0.34, 0.9}, {0.67, 0.05}, {0.67, 0.18}, {0.67, 0.83}, {0.67, 0.95}}}},
    {"rubber", {{4, 0.85, 0.1}, {0.5, 0.02}, 7, .fuel_count = 7, .mine_count = 3,
        .fuel = {{0.08, 0.2}, {0.92, 0.2}, {0.08, 0.9}, {0.92, 0.9}, {0.08, 0.55}, {0.92, 0.55},
        {0.5, 0.8}}, .mines = {{0.5, 0.5}, {0.3, 0.68}, {0.7, 0.68}}}},
    {"chimney", {{4, 0.5, 0.25}, {0.1, 0.02}, 8, .fuel_count = 7, .mine_count = 8,
        .fuel = {{0.5, 0.55}, {0.5, 0.9}, {0.42, 0.75}, {0.58, 0.75}, {0.08, 0.35}, {0.92, 0.35},
        {0.92, 0.05}}, .mines = {{0.06, 0.55}, {0.19, 0.55}, {0.3, 0.55}, {0.7, 0.55}, {0.81, 0.55},
        {0.94, 0.55}, {0.25, 0.25}, {0.75, 0.25}}}},
};
// clang-format on

static void open_frozen(Bounce *bounce, int number)
{
    const FrozenLevel *frozen = &FROZEN[number - 1].level;
    Level level = {frozen->physics,
                   frozen->start,
                   frozen->par,
                   .fuel_count = frozen->fuel_count,
                   .mine_count = frozen->mine_count,
                   .preview = LEVEL_USUAL_PREVIEW};
    memcpy(level.fuel, frozen->fuel, sizeof frozen->fuel);
    memcpy(level.mines, frozen->mines, sizeof frozen->mines);
    bounce_open(bounce, &level, FROZEN[number - 1].name, number);
}

void frozen_levels_step(Bounce *bounce, Command command)
{
    const bool was_cleared = bounce_cleared(bounce);
    const int number = bounce_level_wanted(bounce, command, COUNT_OF(FROZEN));
    if (number == 0)
        bounce_open_sandbox(bounce);
    else if (number != BOUNCE_SAME_LEVEL)
        open_frozen(bounce, number);
    /* Going on from a cleared level takes the whole tick; any other change does not. */
    if (!was_cleared || number == BOUNCE_SAME_LEVEL)
        bounce_step(bounce, command);
}
