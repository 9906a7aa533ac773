/* usage: solve-duel MISSION [WIDTH [WAIT]]
 *
 * A beam search over the keys of play by hand, with one every WAIT hundredths of a second. A narrow
 * and slow one shows roughly what a person can do. */
#include "engine/guard.h"
#include "games/duel/ace/fuel_order.h"
#include "games/duel/controls.h"
#include "os/file.h"
#include "support/solution.h"
#include "text/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NO_KEY = DUEL_COAST + 1, CHOICES, MOST_STEPS = 2048, USUAL_WIDTH = 60 };

#define FUEL_SECONDS 6.0 /* what one is worth */
#define HORIZON_SECONDS 8.0
#define LOST_RACE_SECONDS 100.0

typedef struct {
    MissionPlay play;
    double worth;
    int step_count;
    unsigned char keys[MOST_STEPS];
} Node;

typedef struct {
    const Mission *mission;
    int width, wait;
    int count; /* of the nodes that are kept, which come first */
    Node **nodes;
} Beam;

/* The condition of any star that bounds the counter in that way, or NULL. */
static const Condition *wanted(const Mission *mission, const char *counter, bool at_least)
{
    for (const MissionGoal *goal = mission->goals; goal < mission->goals + MISSION_STARS; goal++)
        for (const Condition *it = goal->conditions; it < goal->conditions + goal->count; it++)
            if (strcmp(it->counter->name, counter) == 0 && it->at_least == at_least)
                return it;
    return NULL;
}

static bool unmet(const MissionPlay *play, const char *counter, bool at_least)
{
    const Condition *condition = wanted(play->attempt.mission, counter, at_least);
    return condition && !condition_holds(condition, play->session.state, &play->attempt.counts);
}

static bool is_hopeless(const MissionPlay *play)
{
    static const char *const only_rise[] = {"time", "guard", "losses", "fuel", "their-fuel"};
    if (play->attempt.status != ATTEMPT_RUNNING)
        return stars_count(play->attempt.stars) < MISSION_STARS;
    for (int i = 0; i < COUNT_OF(only_rise); i++)
        if (unmet(play, only_rise[i], false))
            return true;
    return false;
}

/* At full thrust, if the target keeps its velocity and nothing is in the way. */
static double seconds_to(Body from, Body target)
{
    const Vec offset = vec_sub(target.pos, from.pos);
    const Vec drift = vec_sub(target.vel, from.vel);
    int twentieths = 0;
    for (; twentieths < 20 * HORIZON_SECONDS; twentieths++) {
        const double t = twentieths / 20.0;
        if (vec_length(vec_step(offset, drift, t)) <= BALL_RADIUS + DUEL_THRUST * t * t / 2)
            break;
    }
    return twentieths / 20.0 + vec_length(offset);
}

static double seconds_to_fuel(const Duel *duel)
{
    double least = duel->arena.fuel_count > 0 ? HORIZON_SECONDS : 0;
    for (int i = 0; i < duel->arena.fuel_count; i++)
        least = lesser(least, seconds_to(duel->balls[RED].body, (Body){duel->arena.fuel[i]}));
    return least;
}

/* To win the race, by the best order of the fuel. Going for the nearest would lose to a planner. */
static double seconds_to_win(const Duel *duel)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[RED].body;
    FuelTargets targets;
    Sequence orders[FUEL_ORDER_BEST];
    fuel_order_nearest(&targets, duel, own.pos);
    fuel_order_expect(&targets, &space, duel->balls[BLUE].body, fuel_order_need(duel, BLUE));
    const int count = fuel_order_rank(&targets, &space, own, fuel_order_need(duel, RED), orders);
    return count > 0 ? orders[0].cost : LOST_RACE_SECONDS;
}

/* In seconds gained, roughly. */
static double worth(const MissionPlay *play)
{
    const Duel *duel = play->session.state;
    const Ball *red = &duel->balls[RED];
    const Ball *blue = &duel->balls[BLUE];
    const Space space = duel_space(duel);
    const double speed = vec_length(red->body.vel) / DUEL_THRUST;
    const bool hunts = !duel->solo && (unmet(play, "wins", true) || unmet(play, "catches", true));
    const bool races = hunts && !duel_race_decided(duel);
    const bool gathers = races || unmet(play, "fuel", true) || unmet(play, "lead", true) ||
                         unmet(play, "fuel-left", false);
    double sum = 1000.0 * (red->rounds_won - blue->rounds_won);
    sum += races ? -seconds_to_win(duel) : FUEL_SECONDS * (red->fuel - blue->fuel / 2.0);
    if (hunts && !races && duel_lead(duel, RED) <= 0)
        sum -= 2 * LOST_RACE_SECONDS;
    if (play->attempt.mission->unguarded && guard_clearance(&space, red->body) < 0)
        sum -= 3 * FUEL_SECONDS;
    if (duel_lead(duel, RED) < 0)
        sum += lesser(seconds_to(blue->body, red->body), gathers ? 1.5 : HORIZON_SECONDS) - 1.5;
    if (gathers)
        return races ? sum : sum - seconds_to_fuel(duel);
    if (hunts && duel_lead(duel, RED) > 0)
        return sum + FUEL_SECONDS * (ARENA_CAPACITY - red->fuel) -
               seconds_to(red->body, blue->body);
    if (unmet(play, "speed", true))
        return sum + speed;
    return unmet(play, "speed", false) ? sum - speed : sum;
}

static int by_worth(const void *a, const void *b)
{
    const Node *first = *(Node *const *)a;
    const Node *second = *(Node *const *)b;
    return (first->worth < second->worth) - (first->worth > second->worth);
}

/* Keeping only one of two such nodes spreads the beam. */
static bool are_alike(const Node *a, const Node *b)
{
    const Ball *first = &((const Duel *)a->play.session.state)->balls[RED];
    const Ball *second = &((const Duel *)b->play.session.state)->balls[RED];
    return first->fuel == second->fuel && vec_distance(first->body.pos, second->body.pos) < 0.015 &&
           vec_distance(first->body.vel, second->body.vel) < 0.015;
}

static void swap(Node **a, Node **b)
{
    Node *kept = *a;
    *a = *b;
    *b = kept;
}

static void take_step(Node *child, const Node *parent, int key, int wait)
{
    mission_play_copy(&child->play, &parent->play);
    memcpy(child->keys, parent->keys, (size_t)parent->step_count);
    child->keys[parent->step_count] = (unsigned char)key;
    child->step_count = parent->step_count + 1;
    if (key != NO_KEY)
        mission_play_tap(&child->play, key);
    mission_play_wait(&child->play, wait);
    const bool won = child->play.attempt.status == ATTEMPT_WON;
    child->worth = (won ? 1e9 : worth(&child->play)) + (key == NO_KEY ? 0.01 : 0);
}

static void advance(Beam *beam)
{
    Node **children = beam->nodes + beam->width;
    int count = 0;
    for (int i = 0; i < beam->count * CHOICES; i++) {
        take_step(children[count], beam->nodes[i / CHOICES], i % CHOICES, beam->wait);
        count += !is_hopeless(&children[count]->play);
    }
    qsort(children, (size_t)count, sizeof(Node *), by_worth);
    beam->count = 0;
    for (int i = 0; i < count && beam->count < beam->width; i++) {
        int alike = 0;
        while (alike < beam->count && !are_alike(beam->nodes[alike], children[i]))
            alike++;
        if (alike == beam->count)
            swap(&beam->nodes[beam->count++], &children[i]);
    }
}

static void print_solution(const Beam *beam, const Node *node)
{
    const Action *actions = beam->mission->setup.game->controls->actions;
    int wait = 0;
    printf("# %.2f s\n", node->play.attempt.counts.ticks * TICK_SECONDS);
    for (int step = 0; step < node->step_count; step++) {
        if (node->keys[step] != NO_KEY) {
            printf("%d %s\n", wait, actions[node->keys[step]].name);
            wait = 0;
        }
        wait += beam->wait;
    }
}

static bool solve(Beam *beam, Error *error)
{
    const int count = beam->width * (1 + CHOICES);
    Node *store = calloc((size_t)count, sizeof *store);
    beam->nodes = calloc((size_t)count, sizeof(Node *));
    bool going = count > 0 && store && beam->nodes;
    for (int i = 0; going && i < count; i++) {
        beam->nodes[i] = &store[i];
        going = mission_play_start(&store[i].play, beam->mission, error);
    }
    while (going && beam->nodes[0]->play.attempt.status == ATTEMPT_RUNNING) {
        const int ticks = beam->nodes[0]->play.attempt.counts.ticks;
        advance(beam);
        if (beam->count == 0 || beam->nodes[0]->step_count == MOST_STEPS)
            going = error_set(error, "no way on after %d ticks; try a wider beam", ticks);
    }
    if (going)
        print_solution(beam, beam->nodes[0]);
    for (int i = 0; store && i < count; i++)
        mission_play_close(&store[i].play);
    free(beam->nodes);
    free(store);
    return going;
}

int main(int argc, char **argv)
{
    Mission mission;
    Beam beam = {&mission, USUAL_WIDTH, SOLUTION_KEY_TICKS, 1};
    Buffer text = {0};
    Error error = {"usage: solve-duel MISSION [WIDTH [WAIT]]"};
    const bool solved = argc > 1 && (argc < 3 || number_parse_int(argv[2], &beam.width)) &&
                        (argc < 4 || number_parse_int(argv[3], &beam.wait)) && beam.width > 0 &&
                        file_read(argv[1], &text, &error) &&
                        mission_read(&mission, file_source(argv[1], &text), &error) &&
                        solve(&beam, &error);
    if (!solved)
        fprintf(stderr, "%s\n", error.message);
    buffer_free(&text);
    return solved ? EXIT_SUCCESS : EXIT_FAILURE;
}
