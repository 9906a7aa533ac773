/* Usage: bench-daily [YEAR [KIND]]. The medals that a careful person earns on each day of a year,
 * and those that blind play earns. The medals were set on 2028, and so the default is 2029. */
#include "games/daily.h"
#include "os/date.h"
#include "support/blind.h"
#include "support/regular.h"
#include "support/solution.h"
#include "text/utf8.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    HELD_OUT_YEAR = 2029,
    TRIES = 5,
    LONGEST_TRY_TICKS = 12000, /* after this long they give up */
    MAX_KEYS = 10000,
    MIN_GOLD_PERCENT = 90,
    MIN_BRONZE_PERCENT = 95, /* of the tries that finish */
    MAX_ACE_PERCENT = 20,
};

typedef struct {
    int days, finished, finished_with_medal;
    int first_try[MEDAL_COUNT], best_try[MEDAL_COUNT]; /* the days with at least that medal */
    int blind_days; /* on which a blind strategy earns more than bronze */
    double seconds; /* the length of all finished tries, with the time that aiming a throw takes */
    double slowest_plan;
} Totals;

/* Returns the try's score, or INT_MAX if it does not finish. */
static int play_once(const Daily *daily, uint64_t seed, Totals *totals)
{
    static Regular regular;
    const DailyKind kind = daily->id.kind;
    MissionPlay play;
    Error error;
    int ticks = 0;
    if (!mission_play_start(&play, &daily->mission, &error))
        return INT_MAX;
    const Attempt *attempt = &play.attempt;
    regular_start(&regular, kind, &play.session, seed);
    for (int keys = 0; attempt->status == ATTEMPT_RUNNING &&
                       attempt->counts.ticks < LONGEST_TRY_TICKS && keys < MAX_KEYS;
         keys++) {
        int wait = 0;
        const int action = regular_key(&regular, &play.session, &wait);
        if (action != REGULAR_NO_KEY)
            mission_play_tap(&play, action);
        mission_play_wait(&play, wait);
        ticks += wait;
    }
    const int score =
        daily_score(kind, attempt->counts.ticks, daily_spent(kind, play.session.state));
    mission_play_close(&play);
    if (attempt->status != ATTEMPT_WON)
        return INT_MAX;
    totals->finished++;
    totals->finished_with_medal += daily_medal(daily, score) > MEDAL_NONE;
    totals->seconds += ticks * TICK_SECONDS;
    return score;
}

/* Makes silver the mission's second star and third, and lets the blind strategies try for those. */
static bool blind_earns_silver(const Daily *daily)
{
    const int silver = daily->medal_scores[MEDAL_SILVER];
    Mission mission = daily->mission;
    BlindResult results[BLIND_MAX_STRATEGIES];
    char text[GOAL_TEXT_SIZE];
    Error error;
    if (daily->rules->unit)
        utf8_format(text, sizeof text, "%ss at most %d", daily->rules->unit, silver);
    else
        utf8_format(text, sizeof text, "time at most %.2f", silver * TICK_SECONDS);
    const int count = goal_parse(&mission.goals[1], mission.setup.game, text, &error) &&
                              goal_parse(&mission.goals[2], mission.setup.game, text, &error)
                          ? blind_play(&mission, (BlindSweep){.stars_sought = 2}, results, &error)
                          : 0;
    bool earns = count == 0;
    for (int i = 0; i < count; i++) {
        if (results[i].successes > 0)
            printf("%d: silver by %s\n", daily->id.date, results[i].best_try);
        earns = earns || results[i].successes > 0;
    }
    return earns;
}

static bool play_day(DailyId id, Totals *totals)
{
    Error error;
    const clock_t start = clock();
    Daily *daily = daily_make(id, &error);
    if (!daily) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    totals->slowest_plan =
        greater(totals->slowest_plan, (double)(clock() - start) / CLOCKS_PER_SEC);
    const uint64_t seed = (uint64_t)id.date * TRIES;
    const int first = play_once(daily, seed, totals);
    int best = first;
    for (int i = 1; i < TRIES; i++)
        best = int_min(best, play_once(daily, seed + (uint64_t)i, totals));
    for (int medal = MEDAL_BRONZE; medal < MEDAL_COUNT; medal++) {
        totals->first_try[medal] += first <= daily->medal_scores[medal];
        totals->best_try[medal] += best <= daily->medal_scores[medal];
    }
    totals->blind_days += blind_earns_silver(daily);
    totals->days++;
    daily_free(daily);
    return true;
}

/* Prints the kind's row, and returns whether it meets the targets. */
static bool report(DailyKind kind, const Totals *totals)
{
    const double day = 100.0 / totals->days;
    const double bronze = 100.0 * totals->finished_with_medal / totals->finished;
    printf("%-10s %4d %7.0f%% %5.0f%% %9.0f%% %8.0f%% %4.0f%% %3.0f%% %5d %5.0f s %4.0f ms\n",
           DAILY_RULES[kind].name, totals->days, day * totals->finished / TRIES, bronze,
           day * totals->first_try[MEDAL_GOLD], day * totals->best_try[MEDAL_SILVER],
           day * totals->best_try[MEDAL_GOLD], day * totals->best_try[MEDAL_ACE],
           totals->blind_days, totals->seconds / totals->finished, 1000 * totals->slowest_plan);
    return day * totals->best_try[MEDAL_GOLD] >= MIN_GOLD_PERCENT && bronze >= MIN_BRONZE_PERCENT &&
           day * totals->best_try[MEDAL_ACE] <= MAX_ACE_PERCENT && totals->blind_days == 0;
}

int main(int argc, char **argv)
{
    const int year = argc > 1 ? (int)strtol(argv[1], NULL, 10) : HELD_OUT_YEAR;
    Totals totals[DAILY_KIND_COUNT] = {0};
    bool met = true;
    if (year < DATE_FIRST / 10000 || year >= DATE_LAST / 10000) {
        fprintf(stderr, "usage: %s [YEAR [KIND]]\n", argv[0]);
        return EXIT_FAILURE;
    }
    for (int date = 10000 * year + 101; date / 10000 == year; date = date_add(date, 1)) {
        const DailyId id = daily_on(date);
        if ((argc < 3 || strcmp(argv[2], DAILY_RULES[id.kind].name) == 0) &&
            !play_day(id, &totals[id.kind]))
            return EXIT_FAILURE;
    }
    printf(
        "                 of tries:       gold at   best of five:\n"
        "kind       days finished bronze first try    silver  gold  ace blind  length planning\n");
    for (DailyKind kind = 0; kind < DAILY_KIND_COUNT; kind++)
        met = (totals[kind].days == 0 || report(kind, &totals[kind])) && met;
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
