/* Usage: bench-daily. The medals that a careful person earns on each day of a year. */
#include "games/daily.h"
#include "os/clock.h"
#include "os/date.h"
#include "support/careful.h"
#include "support/solution.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_DAY = 20280101, DAYS = 366, TRIES = 5, MIN_GOLD_PERCENT = 90 };

static int fly(const Daily *daily, uint64_t seed)
{
    MissionPlay play;
    Error error;
    if (!mission_play_start(&play, &daily->mission, &error))
        return INT_MAX;
    CarefulPerson person = careful_start(play.session.state, seed);
    while (play.attempt.status == ATTEMPT_RUNNING) {
        int wait = 0;
        mission_play_tap(&play, (int)careful_key(&person, play.session.state, &wait));
        mission_play_wait(&play, wait);
    }
    mission_play_close(&play);
    return play.attempt.status == ATTEMPT_WON ? play.attempt.counts.ticks : INT_MAX;
}

static void print_row(const char *name, const int medals[MEDAL_COUNT])
{
    printf("%-12s", name);
    for (int medal = MEDAL_BRONZE; medal < MEDAL_COUNT; medal++)
        printf("  %s %5.1f%%", MEDAL_NAMES[medal], 100.0 * medals[medal] / DAYS);
    printf("\n");
}

int main(void)
{
    int first_try[MEDAL_COUNT] = {0}; /* the days with at least that medal */
    int best_try[MEDAL_COUNT] = {0};
    double slowest_plan = 0;
    for (int day = 0; day < DAYS; day++) {
        Error error;
        const double start = clock_now();
        Daily *daily = daily_make(date_add(FIRST_DAY, day), &error);
        if (!daily)
            return EXIT_FAILURE;
        slowest_plan = greater(slowest_plan, clock_now() - start);
        const int first = fly(daily, (uint64_t)day * TRIES);
        int best = first;
        for (int i = 1; i < TRIES; i++)
            best = int_min(best, fly(daily, (uint64_t)day * TRIES + (uint64_t)i));
        for (int medal = MEDAL_BRONZE; medal < MEDAL_COUNT; medal++) {
            first_try[medal] += first <= daily->medal_ticks[medal];
            best_try[medal] += best <= daily->medal_ticks[medal];
        }
        daily_free(daily);
    }
    print_row("first try", first_try);
    print_row("best of five", best_try);
    printf("planning a day takes at most %.0f ms\n", 1000 * slowest_plan);
    return 100 * best_try[MEDAL_GOLD] >= MIN_GOLD_PERCENT * DAYS ? EXIT_SUCCESS : EXIT_FAILURE;
}
