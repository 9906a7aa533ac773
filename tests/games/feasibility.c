#include "games/feasibility.h"

#include "engine/rng.h"
#include "store/review.h"
#include "support/solution.h"
#include "support/test.h"

#include <stdio.h>

#define DUEL "game duel\n"
#define RACE DUEL "opponent rookie\n"
#define BOUNCE "game bounce\n"
#define MELEE "game melee\n"
#define ROCKS "game asteroids\n"
#define VOYAGE ROCKS "rules voyage\n"
#define ONE_FUEL "map\nfuel 0.5 0.5\n"
#define THREE_FUEL "map\nfuel 0.2 0.5\nfuel 0.5 0.5\nfuel 0.8 0.5\n"
#define TWO_BALLS "map\nregrow 0\nball 0.2 0.5 1\nball 0.8 0.5 0 idle\nfuel 0.5 0.5\n"
#define LAST_WAVE "map\nwaves off\nsaucers off\nrock stone large 0.5 0.8\n"

/* Returns the first problem of a mission, or "". Its title and its missing stars are filled in. */
static const char *problem_of(const char *lines)
{
    static Warnings problems;
    Mission mission;
    char text[1000];
    snprintf(text, sizeof text, "title T\nstar keys at most 99\n%s%s",
             strstr(lines, "star ") ? "" : "star keys at most 99\n", lines);
    problems = (Warnings){0};
    review_mission(&mission, (Source){"m", text, strlen(text)}, &problems);
    REQUIRE(problems.count <= 1, "%s\n%s\n%s", lines, problems.first[0].message,
            problems.first[1].message);
    return problems.first[0].message;
}

/* Each case has a mission with a place for a number, the last number that counting allows, the
 * first that it does not, and a part of what it then says. */
typedef struct {
    const char *before, *after, *possible, *impossible, *said;
} Edge;

static void check_edges(const Edge *edges, int count)
{
    for (const Edge *it = edges; it < edges + count; it++) {
        char lines[800];
        snprintf(lines, sizeof lines, "%s %s\n%s", it->before, it->possible, it->after);
        REQUIRE(!*problem_of(lines), "%s%s", lines, problem_of(lines));
        snprintf(lines, sizeof lines, "%s %s\n%s", it->before, it->impossible, it->after);
        REQUIRE(strstr(problem_of(lines), it->said), "%s\"%s\"", lines, problem_of(lines));
    }
}

TEST(a_duel_has_only_so_much_of_everything)
{
    static const Edge edges[] = {
        {DUEL "goal fuel at least", ONE_FUEL, "1", "5",
         "m:5: the goal cannot be met: it needs `fuel at least 5`, but `fuel` can be no more than "
         "1, since the arena has no more fuel"},
        {DUEL "goal fuel at least", "", "9", "10", "no more than 9"},
        {RACE "first-to 2\ngoal wins at least", "", "2", "3", "that ends the series"},
        {RACE "goal wins at least", "", "1", "2", "no `first-to`"},
        {RACE "first-to 2\ngoal wins at least 2 and losses at least", "", "1", "2",
         "cannot go with"},
        {DUEL "goal fuel at least 1 and catches at least", "", "0", "1", "no `opponent`"},
        {DUEL "goal fuel at least 1 and their-fuel at least", "", "0", "1", "no `opponent`"},
        {DUEL "goal fuel at least 1 and lead at least", "", "0", "1", "no `opponent`"},
        {DUEL "goal fuel at least 1 and mines at most", ONE_FUEL "mine 0.8 0.8\n", "1", "0",
         "no less than 1"},
        {RACE "goal catches at least 1\nstar lead at most", "", "1", "0", "goal's `catches"},
        {RACE "goal catches at least 1\nmap\nfuel 0.5 0.5\nblue-fuel", "", "0", "1", "a lead"},
        {RACE "goal time at least", "", "60", "61", "the game ends then"},
        {DUEL "goal final-speed at least", "", "0.5", "0.6", "run-up"},
        {DUEL "goal speed at least 0.3\nlimit time at most", "", "3", "2", "the limit's"},
        {DUEL "goal speed at least 0.3\nstar final-speed at most", "", "0.3", "0.2", "goal's"},
        {DUEL "goal fuel-left none\nstar fuel at most", THREE_FUEL, "3", "2", "goal's"},
        {DUEL "guard off\ngoal fuel at least 1\nstar guard at least", "", "0", "1", "`guard off`"},
        {DUEL "target 2\ngoal target at least", "", "2", "3", "allows no more"},
    };
    check_edges(edges, COUNT_OF(edges));
    ck_assert_str_eq(problem_of(RACE "first-to 1\ngoal time at least 500\n"), "");
}

TEST(a_level_has_only_what_its_map_places)
{
    static const Edge edges[] = {
        {BOUNCE "goal fuel at least", THREE_FUEL, "3", "4", "no more fuel"},
        {BOUNCE "goal haul at least", THREE_FUEL, "3", "4", "no more fuel"},
        {BOUNCE "goal bumpers at least 9\n" ONE_FUEL, "", "bumper 0.8 0.8", "", "has none"},
        {BOUNCE "goal mines at least 9\n" ONE_FUEL, "", "mine 0.8 0.8", "", "has none"},
        {BOUNCE "goal springs at least 9\n" ONE_FUEL, "", "spring 0.5 0 1 0", "", "has none"},
        {BOUNCE "goal glue at least 9\n" ONE_FUEL, "", "glue 0.5 0 1 0", "", "has none"},
        {BOUNCE "goal fuel-left none\nlimit throws at most", ONE_FUEL, "1", "0", "cannot be kept"},
        {BOUNCE "goal landings at least 3\nlimit throws at most", ONE_FUEL, "3", "2", "limit's"},
    };
    check_edges(edges, COUNT_OF(edges));
}

TEST(a_melee_is_bounded_by_its_fuel_its_crown_and_its_time)
{
    static const Edge edges[] = {
        {MELEE "goal fuel at least", "", "5", "6", "carries more"},
        {MELEE "goal points at least", TWO_BALLS, "2", "3", "does not grow back"},
        {MELEE "goal catches at least", TWO_BALLS, "2", "3", "does not grow back"},
        {MELEE "goal caught at least", TWO_BALLS, "1", "2", "does not grow back"},
        {MELEE "goal rams at least 1\n" TWO_BALLS "crown", "", "on", "off", "`crown on`"},
        {MELEE "goal stolen at least 1\n" TWO_BALLS "crown", "", "on", "off", "`crown on`"},
        {MELEE "goal time at least", "map\nseconds 20\n", "20", "21", "the game ends then"},
        {MELEE "goal crashes at least", "map\nseconds 10\n", "6", "7", "too short"},
        {MELEE "goal points at least 6\nstar catches at most", "map\n", "2", "1", "goal's"},
    };
    check_edges(edges, COUNT_OF(edges));
}

TEST(a_field_is_bounded_by_its_rocks_and_its_rules)
{
    static const Edge edges[] = {
        {ROCKS "goal rocks at least", LAST_WAVE, "7", "8", "the field has no more"},
        {ROCKS "goal waves at least", LAST_WAVE, "1", "2", "the field has no more"},
        {ROCKS "goal score at least", LAST_WAVE, "500", "9000", "the field has no more"},
        {ROCKS "goal saucers at least", LAST_WAVE "mothership 0.2 0.2\n", "1", "2", "no more"},
        {ROCKS "goal pickups at least", LAST_WAVE "rock gold small 0.2 0.2\n", "1", "2", "no more"},
        {ROCKS "goal rocks-left none\nlimit shots at most", LAST_WAVE, "7", "6", "limit's"},
        {ROCKS "goal rocks at least 1\n" LAST_WAVE "gun", "", "on", "off", "the gun is off"},
        {ROCKS "goal multiplier at least", "", "10", "11", "these rules"},
        {ROCKS "rules classic\ngoal rocks at least", "", "8", "9", "no more than 8"},
        {ROCKS "goal rocks at least 1 and shots none\nrules", "", "classic", "arcade", "go with"},
        {ROCKS "rules timed\ngoal time at least", "", "180", "181", "the game ends then"},
        {ROCKS "goal harms at least 1\nrules", "", "voyage", "arcade", "`rules voyage`"},
        {VOYAGE "goal bosses at least", "map\nwave 17\n", "1", "2", "the voyage ends"},
        {VOYAGE "goal sector at least", "", "5", "6", "the voyage ends"},
    };
    check_edges(edges, COUNT_OF(edges));
}

TEST(conditions_are_held_against_each_other)
{
    static const Edge edges[] = {
        {DUEL "goal fuel at least 5 and fuel at most", "", "5", "3",
         "it needs `fuel at least 5`, which cannot go with `fuel at most 3`"},
        {DUEL "goal fuel at least 1\nlimit time at most 10\nstar time at least", "", "10", "11",
         "m:6: this star cannot be earned: it needs `time at least 11`, which cannot go with the "
         "limit's `time at most 10`"},
        {DUEL "goal time at least 20\nstar time at least", "", "20", "20.01",
         "but the mission ends at `time at least 20`"},
        {DUEL "goal fuel at least 2\nstar fuel at least", THREE_FUEL, "2", "3", "mission ends"},
        {DUEL "goal fuel at least 2\nstar fuel at least", THREE_FUEL "fuel 0.5 0.51\n", "3", "4",
         "mission ends"},
        {DUEL "goal engine at least 5\nlimit time at most", "", "5", "4", "limit's"},
        {DUEL "goal fuel-left none\nstep A\nuntil fuel at least", ONE_FUEL, "1", "2",
         "m:7: this step never ends"},
        {DUEL "goal fuel at least 1\nstep A\nuntil fuel at least", "step B\n" THREE_FUEL, "1", "2",
         "this step never ends"},
    };
    check_edges(edges, COUNT_OF(edges));
}

/* Counting against real play. */

enum { PLAYED_TICKS = 6000, TICKS_BETWEEN_CLAIMS = 500 };

typedef struct {
    Mission mission;
    MissionPlay play, start;
    Counting counting;
    double values[GOAL_MAX_COUNTERS];
    /* The tightest bounds that each counter has given in this round. */
    double least[GOAL_MAX_COUNTERS], most[GOAL_MAX_COUNTERS];
    const char *name;
    Rng rng;
} Trial;

static void check_counter(Trial *trial, int index)
{
    const CounterRange *range = &trial->counting.ranges[index];
    const Counter *counter = range->condition.counter;
    const Session *session = &trial->play.session;
    const double value =
        condition_value(&range->condition, session->state, &trial->play.attempt.counts);
    const bool goes_on = trial->play.attempt.counts.ticks > 1 && !session->new_round;
    REQUIRE(value >= range->least && value <= range->most, "%s: %s is %g", trial->name,
            counter->name, value);
    REQUIRE(!goes_on || range->step == 0 || value <= trial->values[index] + range->step + 1e-9,
            "%s: %s leaps to %g", trial->name, counter->name, value);
    trial->values[index] = value;
    if (!goes_on) {
        trial->least[index] = -INFINITY;
        trial->most[index] = INFINITY;
    }
    /* These two give the least at which a later goal can be met, and not the least of all. */
    if (range->condition.reads_play_counts || strcmp(counter->name, "throws") == 0 ||
        strcmp(counter->name, "fuel-needed") == 0)
        return;
    REQUIRE(value >= trial->least[index] && value <= trial->most[index],
            "%s: %s is %g, which a running try had ruled out", trial->name, counter->name, value);
    if (counter->least)
        trial->least[index] = greater(trial->least[index], counter->least(session->state));
    if (counter->most)
        trial->most[index] = lesser(trial->most[index], counter->most(session->state));
}

static void check_relations(Trial *trial)
{
    Counting *counting = &trial->counting;
    for (int i = 0; i < counting->relation_count; i++) {
        const Relation *relation = &counting->relations[i];
        double sum = 0;
        for (int term = 0; term < RELATION_MAX_TERMS && relation->terms[term].counter; term++)
            sum += relation->terms[term].weight *
                   trial->values[counting_range(counting, relation->terms[term].counter) -
                                 counting->ranges];
        REQUIRE(sum >= relation->least - 1e-9 && sum <= relation->most + 1e-9,
                "%s: relation %d, on %s, sums to %g", trial->name, i, relation->terms[0].counter,
                sum);
    }
}

/* Makes a goal and stars that hold right now, with nothing to spare. */
static void claim_the_present(Trial *trial)
{
    Mission claimed = trial->mission;
    Warnings problems = {0};
    for (MissionGoal *goal = claimed.goals; goal < claimed.goals + MISSION_STARS; goal++) {
        for (goal->count = 0; goal->count < GOAL_MAX_CONDITIONS; goal->count++) {
            const int index = rng_below(&trial->rng, trial->counting.count);
            Condition *condition = &goal->conditions[goal->count];
            *condition = trial->counting.ranges[index].condition;
            condition->at_least = rng_below(&trial->rng, 2);
            condition->bound = trial->values[index];
        }
    }
    feasibility_review(&claimed, trial->start.session.state, trial->name, &problems);
    REQUIRE(problems.count == 0, "%s", problems.first[0].message);
}

/* Takes one step, and counts it whether or not the try could still be won. */
static bool take_step(Trial *trial)
{
    Session *session = &trial->play.session;
    const Controls *controls = session->game->controls;
    const int actions =
        controls->restart_button ? controls->restart_action : game_action_count(session->game);
    Error error;
    if (session_over(session) && !session->game->outcome(session->state).unfinished)
        return false;
    while (session->seats[0].pilot.kind == PILOT_PERSON && !session_over(session) &&
           (session_resting(session) || rng_below(&trial->rng, 30) == 0))
        mission_play_tap(&trial->play, rng_below(&trial->rng, actions));
    if (session_over(session))
        session_again(session);
    else
        session_tick(session, &error);
    trial->play.attempt.status = ATTEMPT_RUNNING;
    attempt_observe(&trial->play.attempt, session);
    return true;
}

/* The first seat is flown by a built-in pilot, or by random keys. */
static void hold_against_play(Source file, bool by_pilot, uint64_t seed)
{
    static Trial trial;
    Error error;
    trial = (Trial){.name = file.name, .rng = {seed}};
    REQUIRE(mission_read(&trial.mission, file, &error), "%s", error.message);
    const Game *game = trial.mission.setup.game;
    trial.mission.limit.count = trial.mission.step_count = 0;
    REQUIRE(mission_play_start(&trial.play, &trial.mission, &error) &&
                mission_play_start(&trial.start, &trial.mission, &error),
            "%s", error.message);
    if (by_pilot && game->pilots && !trial.mission.unguarded)
        session_seat(&trial.play.session, 0, pilot_builtin(game->pilots[0]), &error);
    feasibility_bound_counters(&trial.counting, &trial.mission, trial.start.session.state);
    for (int tick = 1; tick <= PLAYED_TICKS && take_step(&trial); tick++) {
        for (int i = 0; i < trial.counting.count; i++)
            check_counter(&trial, i);
        if (tick % 25 == 0 || session_over(&trial.play.session))
            check_relations(&trial);
        if (tick % TICKS_BETWEEN_CLAIMS == 0 || session_over(&trial.play.session))
            claim_the_present(&trial);
    }
    mission_play_close(&trial.play);
    mission_play_close(&trial.start);
}

TEST(nothing_that_happens_in_play_is_called_impossible)
{
    static const char *const missions[] = {
        DUEL THREE_FUEL "fuel 0.5 0.51\nmine 0.5 0.2\nred-fuel 63\nred-velocity 0.05 0.05\n",
        RACE "first-to 2\n" ONE_FUEL "mine 0.5 0.8\nmine 0.2 0.8\nblue-fuel 2\n",
        RACE "target 1\n",
        BOUNCE THREE_FUEL "fuel 0.5 0.55\nmine 0.5 0.1\nglue 0.7 0 1 0\nspring 0 0.2 0 0.9\n",
        MELEE TWO_BALLS "points 3 1\nfinale 170\n",
        MELEE "players 8\nrules hard\nmap\nseconds 35\nfinale 20\ncrown on\n",
        MELEE "players 3\nmap\nregrow 0\n",
        ROCKS LAST_WAVE "rock iron medium 0.2 0.2\n",
        ROCKS LAST_WAVE "rock gold medium 0.2 0.2\nrock explosive small 0.6 0.7\n"
                        "mothership 0.8 0.2\n",
        ROCKS LAST_WAVE "gun off\nships 2\nsaucer 0.1 0.1\n",
        ROCKS "rules classic\n",
        ROCKS "rules timed\nplayers 2\n",
        VOYAGE "map\nwave 4\nhull 16\nupgrade long shot\n",
    };
    for (int i = 0; i < 2 * COUNT_OF(missions); i++) {
        char text[1000];
        char name[32];
        snprintf(name, sizeof name, "mission %d", i / 2);
        snprintf(text, sizeof text,
                 "title T\nseed %d\ngoal keys at least 9999\nstar keys none\nstar keys none\n%s", i,
                 missions[i / 2]);
        hold_against_play((Source){name, text, strlen(text)}, i % 2, (uint64_t)i);
    }
}
