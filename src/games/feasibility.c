#include "games/feasibility.h"

#include "text/number.h"
#include "text/utf8.h"

#include <string.h>

static void set_most(Counting *counting, const char *name, double most, const char *why)
{
    CounterRange *range = counting_range(counting, name);
    range->most = most;
    range->why = why;
}

/* The game bounds its own counters, and the mission's rules bound those that every game has. */
void feasibility_bound_counters(Counting *counting, const Mission *mission, const void *state)
{
    static const Relation engine = {{{1, "engine"}, {-1, "time"}}, AT_MOST(0)};
    const Game *game = mission->setup.game;
    const int ticks = game->time_limit ? game->time_limit(state) : 0;
    /* Drawn rounds can make a series as long as one likes. */
    const bool series = mission->setup.first_to > 0 && game->outcome(state).unfinished;
    counting_begin(counting, game, state);
    CounterRange *time = counting_range(counting, "time");
    time->least = time->step = TICK_SECONDS; /* a try is first judged after one tick */
    counting_relate(counting, &engine, 1);
    if (ticks > 0 && !series) {
        time->most = (double)ticks / TICKS_PER_SECOND;
        counting_explain(counting, "time engine", "the game ends then");
    }
    if (!game->guard)
        set_most(counting, "guard", 0, "this game does not count it");
    else if (mission->unguarded)
        set_most(counting, "guard", 0, "the mission has `guard off`");
    if (!game->controls->target_active)
        set_most(counting, "target", 0, "this game has no target key");
    else if (mission->by_hand || mission->ration > 0)
        set_most(counting, "target", mission->ration, "the `target` line allows no more");
}

/* A condition, and whose it is. */
typedef struct {
    Condition condition;
    const char *owner; /* such as "goal"; NULL for the conditions under review */
    bool ends;         /* stands for the mission's ending as soon as the condition holds */
} Demand;

typedef struct {
    Demand items[3 * GOAL_MAX_CONDITIONS + 1];
    int count;
} Demands;

static void add_demands(Demands *demands, const MissionGoal *goal, const char *owner)
{
    for (int i = 0; i < goal->count; i++)
        demands->items[demands->count++] = (Demand){goal->conditions[i], owner};
}

/* Returns the most that a counter can be in the tick in which it first reaches the bound. */
static double most_on_reaching(const CounterRange *range, double bound)
{
    const double unit = lesser(range->step, 1);
    return range->step > 0 ? (ceil(bound / unit) - 1) * unit + range->step : INFINITY;
}

static bool can_hold(const Counting *known, const Demands *demands)
{
    Counting counting = *known;
    for (int i = 0; i < demands->count; i++) {
        const Demand *it = &demands->items[i];
        CounterRange *range = counting_range(&counting, it->condition.counter->name);
        const double bound = it->condition.bound;
        if (it->ends)
            range->most = lesser(range->most, most_on_reaching(range, bound));
        else if (it->condition.at_least)
            range->least = greater(range->least, bound);
        else
            range->most = lesser(range->most, bound);
    }
    return counting_settle(&counting);
}

/* Takes out every demand without which the rest still cannot hold. */
static void keep_culprits(const Counting *known, Demands *demands)
{
    for (int i = demands->count - 1; i >= 0; i--) {
        Demands rest = *demands;
        rest.count--;
        memmove(rest.items + i, rest.items + i + 1, (size_t)(rest.count - i) * sizeof(Demand));
        if (!can_hold(known, &rest))
            *demands = rest;
    }
}

/* The review. */

typedef struct {
    Counting known;
    const char *name;
    Warnings *problems;
} Review;

/* Writes the condition as a file would have it. */
static void quote(const Condition *condition, char out[GOAL_TEXT_SIZE])
{
    char number[NUMBER_SIZE];
    number_format(condition->bound, number);
    if (!condition->at_least && condition->bound == 0)
        utf8_format(out, GOAL_TEXT_SIZE, "`%s none`", condition->counter->name);
    else
        utf8_format(out, GOAL_TEXT_SIZE, "`%s at %s %s`", condition->counter->name,
                    condition->at_least ? "least" : "most", number);
}

/* Reports a condition that is beyond its counter's range. */
static void report_range(Review *review, const MissionGoal *goal, const Condition *condition,
                         const char *verdict)
{
    const CounterRange *range = counting_range(&review->known, condition->counter->name);
    const double bound = condition->at_least ? range->most : range->least;
    const char *why = condition->at_least || bound > 0 ? range->why : NULL;
    char text[GOAL_TEXT_SIZE];
    char number[NUMBER_SIZE];
    quote(condition, text);
    number_format(round(100 * bound) / 100 + 0, number);
    warnings_add(review->problems, review->name, goal->line,
                 "%s: it needs %s, but `%s` can be no %s than %s%s%s", verdict, text,
                 condition->counter->name, condition->at_least ? "more" : "less", number,
                 why ? ", since " : "", why ? why : "");
}

static void report_conflict(Review *review, const MissionGoal *goal, const Demands *culprits,
                            const char *verdict)
{
    Error problem = {0};
    for (int i = 0; i < culprits->count; i++) {
        const Demand *it = &culprits->items[i];
        char text[GOAL_TEXT_SIZE];
        quote(&it->condition, text);
        if (it->ends)
            utf8_append(problem.message, ERROR_SIZE, ", but the mission ends at %s", text);
        else if (i == 0)
            utf8_append(problem.message, ERROR_SIZE, "it needs %s", text);
        else if (it->owner)
            utf8_append(problem.message, ERROR_SIZE, "%s the %s's %s",
                        i == 1 ? ", which cannot go with" : " and", it->owner, text);
        else
            utf8_append(problem.message, ERROR_SIZE, "%s %s",
                        i == 1 ? ", which cannot go with" : " and", text);
    }
    warnings_add(review->problems, review->name, goal->line, "%s: %s", verdict, problem.message);
}

/* Reviews conditions that must hold along with `others`. Returns whether they can. */
static bool review_conditions(Review *review, const MissionGoal *goal, const Demands *others,
                              const char *verdict)
{
    Demands all = {0};
    bool within = true;
    for (const Condition *it = goal->conditions; it < goal->conditions + goal->count; it++) {
        Demands alone = {.count = 1};
        alone.items[0].condition = *it;
        if (!can_hold(&review->known, &alone)) {
            report_range(review, goal, it, verdict);
            within = false;
        }
    }
    add_demands(&all, goal, NULL);
    for (int i = 0; i < others->count; i++)
        all.items[all.count++] = others->items[i];
    if (!within || can_hold(&review->known, &all))
        return within;
    keep_culprits(&review->known, &all);
    report_conflict(review, goal, &all, verdict);
    return false;
}

static void add_ending(Demands *demands, const MissionGoal *goal)
{
    if (goal->count == 1 && goal->conditions[0].at_least)
        demands->items[demands->count++] = (Demand){goal->conditions[0], "goal", .ends = true};
}

/* A goal or a limit that is itself at fault is held against nothing else. */
void feasibility_review(const Mission *mission, const void *state, const char *name,
                        Warnings *problems)
{
    const MissionGoal *goal = &mission->goals[0];
    Review review = {.name = name, .problems = problems};
    Demands always = {0};
    feasibility_bound_counters(&review.known, mission, state);
    counting_settle(&review.known);
    if (review_conditions(&review, &mission->limit, &always, "the limit cannot be kept"))
        add_demands(&always, &mission->limit, "limit");
    Demands at_the_end = always;
    Demands before_the_end = always;
    if (review_conditions(&review, goal, &always, "the goal cannot be met")) {
        add_demands(&at_the_end, goal, "goal");
        add_ending(&at_the_end, goal);
        add_ending(&before_the_end, goal);
    }
    for (int star = 1; star < MISSION_STARS; star++)
        review_conditions(&review, &mission->goals[star], &at_the_end,
                          "this star cannot be earned");
    /* The last step may well show to the end. */
    for (int step = 0; step < mission->step_count; step++)
        review_conditions(&review, &mission->steps[step].until,
                          step + 1 < mission->step_count ? &before_the_end : &always,
                          "this step never ends");
}
