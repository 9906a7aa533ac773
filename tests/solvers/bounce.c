/* usage: solve-bounce LEVEL|MISSION [WIDTH [SLIPS]]
 *
 * Runs the game's beam search, and takes only throws that forgive SLIPS of the eight nearest slips.
 * It prints a level's `solution` lines, or a mission's keys. */
#include "games/bounce/bounce.h"
#include "games/bounce/controls.h"
#include "games/bounce/search.h"
#include "games/bounce/solution.h"
#include "os/file.h"
#include "support/solution.h"
#include "text/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Mission mission;

/* A mission may end, and be judged, in the middle of a throw. */
static bool is_undecided(void *context, const Bounce *bounce)
{
    (void)context;
    return !bounce_cleared(bounce) && !goal_holds(&mission.goals[0], bounce, &(PlayCounts){0});
}

/* Whether more play could still meet a condition that does not hold. */
static bool can_come_true(const Condition *condition, const Bounce *bounce)
{
    const char *name = condition->counter->name;
    if (strcmp(name, "haul") == 0 && bounce_fuel_left(bounce) < condition->bound)
        return false;
    return !condition->reads_play_counts && (condition->at_least || strcmp(name, "fuel-left") == 0);
}

/* Returns how far the state is from earning every star, or -1 if a star can no longer be earned. */
static double shortfall(const Bounce *bounce)
{
    double missing = 0;
    for (const MissionGoal *goal = mission.goals; goal < mission.goals + MISSION_STARS; goal++) {
        for (const Condition *it = goal->conditions; it < goal->conditions + goal->count; it++) {
            if (condition_holds(it, bounce, &(PlayCounts){0}))
                continue;
            if (!can_come_true(it, bounce))
                return -1;
            missing += fabs(it->counter->read(bounce) - it->bound);
        }
    }
    return missing > 0 && !is_undecided(NULL, bounce) ? -1 : missing;
}

static void print_taps(int *wait, int taps, BounceAction more, BounceAction less)
{
    if (taps == 0)
        return;
    printf("%d %s %d\n", *wait, BOUNCE_CONTROLS.actions[taps > 0 ? more : less].name, abs(taps));
    *wait = SOLUTION_KEY_TICKS;
}

static void print_keys(const ThrowPlan *plan)
{
    Shot aimed = bounce_controls_shot(&(BounceControls){0});
    int wait = SOLUTION_KEY_TICKS;
    for (int i = 0; i < plan->count; i++) {
        const Shot shot = plan->shots[i];
        const int turn = int_wrap(shot.angle - aimed.angle + 180, 360) - 180;
        print_taps(&wait, turn / SHOT_ANGLE_STEP, BOUNCE_ACTION_LEFT, BOUNCE_ACTION_RIGHT);
        print_taps(&wait, (shot.power - aimed.power) / SHOT_POWER_STEP, BOUNCE_ACTION_HARDER,
                   BOUNCE_ACTION_SOFTER);
        printf("%d throw # angle %d, power %d\n", wait, shot.angle, shot.power);
        wait = plan->ticks[i] + SOLUTION_KEY_TICKS;
        aimed = shot;
    }
}

static void print_lines(const ThrowPlan *plan)
{
    Buffer lines = {0};
    solution_write(plan->shots, plan->count, &lines);
    fputs(buffer_text(&lines), stdout);
    buffer_free(&lines);
}

static bool solve(Source file, SearchOptions options, Error *error)
{
    static ThrowSearch search;
    static Bounce start;
    const bool is_mission = strstr(file.name, ".mission") != NULL;
    if ((is_mission && !mission_read(&mission, file, error)) ||
        !BOUNCE_GAME.start(&start, &(Setup){.map = is_mission ? &mission.map : &file}, error))
        return false;
    if (is_mission) {
        options.shortfall = shortfall;
        options.watcher = is_undecided;
    }
    search_begin(&search, &start, options);
    while (search_step(&search) < 1) {
    }
    if (search.found.count == 0)
        return error_set(error, "%s: no way found; try a wider beam, or fewer slips", file.name);
    if (is_mission)
        print_keys(&search.found);
    else
        print_lines(&search.found);
    return true;
}

int main(int argc, char **argv)
{
    SearchOptions options = {.width = 6, SEARCH_FAIR_SLIPS, SEARCH_MAX_THROWS};
    Buffer text = {0};
    Error error = {"usage: solve-bounce LEVEL|MISSION [WIDTH [SLIPS]]"};
    const bool solved = argc > 1 && (argc < 3 || number_parse_int(argv[2], &options.width)) &&
                        (argc < 4 || number_parse_int(argv[3], &options.least_slips)) &&
                        options.width > 0 && options.width <= SEARCH_MAX_WIDTH &&
                        file_read(argv[1], &text, &error) &&
                        solve(file_source(argv[1], &text), options, &error);
    if (!solved)
        fprintf(stderr, "%s\n", error.message);
    buffer_free(&text);
    return solved ? EXIT_SUCCESS : EXIT_FAILURE;
}
