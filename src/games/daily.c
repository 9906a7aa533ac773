#include "games/daily.h"

#include "games/registry.h"

#include <assert.h>
#include <stdlib.h>

enum { MEDAL_STEP_TICKS = 10 }; /* their times are round tenths of a second */

const char *const MEDAL_NAMES[MEDAL_COUNT + 1] = {"none", "bronze", "silver", "gold", "ace"};

/* Of the planner's time. Gold is for a careful route by hand, which tests/bench/daily.c measures;
 * bronze for taking one fuel at a time. */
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

static bool plan(Daily *daily, void *state, Error *error)
{
    const Game *game = registry_default();
    Mission *mission = &daily->mission;
    assert(game->time_trial);
    *mission = (Mission){
        "Daily",
        .brief = "Take all the ◆ as fast as you can; today's arena is the same for everyone. One "
                 "ghost flies the next medal's time, and one your best run.",
        .by_hand = true,
        .setup = {game, game->revision, .seed = (uint64_t)daily->date, .seat_count = 1}};
    const Setup setup = mission_setup(mission, pilot_person(false, false));
    if (!goal_parse(&mission->goals[0], game, "wins at least 1", error) ||
        !game->start(state, &setup, error))
        return false;
    game->time_trial->plan(state, &daily->planned);
    set_medals(daily);
    return true;
}

Daily *daily_make(int date, Error *error)
{
    Daily *daily = calloc(1, sizeof *daily);
    void *state = calloc(1, registry_default()->state_size);
    if (daily)
        daily->date = date;
    const bool made = daily && state ? plan(daily, state, error) : error_system(error, "the daily");
    free(state);
    if (made)
        return daily;
    free(daily);
    return NULL;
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
