#include "games/daily.h"

#include "games/registry.h"

#include <stdlib.h>

enum { MEDAL_STEP_TICKS = 10 }; /* medal times are rounded up to tenths of a second */

const char *const MEDAL_NAMES[MEDAL_COUNT + 1] = {"none", "bronze", "silver", "gold", "ace"};

/* Each medal's time as a percentage of the planner's. Gold needs a careful route by hand, which
 * tests/bench/daily.c measures; bronze needs only taking one fuel at a time. */
static const int MEDAL_PERCENT[MEDAL_COUNT] = {
    [MEDAL_BRONZE] = 250, [MEDAL_SILVER] = 190, [MEDAL_GOLD] = 150, [MEDAL_ACE] = 110};

static void set_medals(Daily *daily)
{
    for (int medal = MEDAL_BRONZE; medal < MEDAL_COUNT; medal++) {
        const int ticks = daily->planned.ticks * MEDAL_PERCENT[medal] / 100;
        daily->medal_ticks[medal] =
            (ticks + MEDAL_STEP_TICKS - 1) / MEDAL_STEP_TICKS * MEDAL_STEP_TICKS;
    }
}

bool daily_mission(Mission *mission, int date, Error *error)
{
    const Game *game = registry_game_with(CAPABILITY_TIME_TRIAL);
    *mission = (Mission){
        "Daily",
        .brief = "Take all the ◆ as fast as you can; today's arena is the same for everyone. One "
                 "ghost flies the next medal's time, and one your best run.",
        .by_hand = true, .setup = {game, game->revision, .seed = (uint64_t)date, .seat_count = 1}};
    return goal_parse(&mission->goals[0], game, "wins at least 1", error);
}

static bool plan(Daily *daily, Error *error)
{
    const Setup setup = mission_setup(&daily->mission, pilot_person(false, false));
    void *state = calloc(1, setup.game->state_size);
    const bool started =
        state ? setup.game->start(state, &setup, error) : error_system(error, "the daily");
    if (started) {
        setup.game->time_trial->plan(state, &daily->planned);
        set_medals(daily);
    }
    free(state);
    return started;
}

Daily *daily_make(int date, Error *error)
{
    Daily *daily = calloc(1, sizeof *daily);
    if (!daily) {
        error_system(error, "the daily");
        return NULL;
    }
    daily->date = date;
    if (daily_mission(&daily->mission, date, error) && plan(daily, error))
        return daily;
    daily_free(daily);
    return NULL;
}

void daily_free(Daily *daily)
{
    if (daily)
        ghost_free(&daily->planned);
    free(daily);
}

Medal daily_medal(const Daily *daily, int ticks)
{
    int medal = MEDAL_ACE;
    while (medal > MEDAL_NONE && ticks > daily->medal_ticks[medal])
        medal--;
    return (Medal)medal;
}

double daily_slowness(const Daily *daily, Medal medal)
{
    return (double)daily->medal_ticks[medal] / daily->planned.ticks;
}
