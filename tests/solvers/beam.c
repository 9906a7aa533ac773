#include "beam.h"

#include "os/file.h"
#include "text/number.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NO_KEY = MAX_ACTIONS, MAX_STEPS = 2048, USUAL_WIDTH = 60 };

typedef struct {
    MissionPlay play;
    double worth;
    int step_count;
    unsigned char keys[MAX_STEPS];
} Node;

typedef struct {
    const BeamGame *game;
    const Mission *mission;
    int width, wait;
    int count; /* the number of nodes kept, which come first in the array */
    Node **nodes;
} Beam;

const Condition *beam_wanted(const Mission *mission, const char *counter, bool at_least)
{
    for (const MissionGoal *goal = mission->goals; goal < mission->goals + MISSION_STARS; goal++)
        for (const Condition *it = goal->conditions; it < goal->conditions + goal->count; it++)
            if (strcmp(it->counter->name, counter) == 0 && it->at_least == at_least)
                return it;
    return NULL;
}

bool beam_unmet(const MissionPlay *play, const char *counter, bool at_least)
{
    const Condition *condition = beam_wanted(play->attempt.mission, counter, at_least);
    return condition && !condition_holds(condition, play->session.state, &play->attempt.counts);
}

static int by_worth(const void *a, const void *b)
{
    const Node *first = *(Node *const *)a;
    const Node *second = *(Node *const *)b;
    return (first->worth < second->worth) - (first->worth > second->worth);
}

static void swap(Node **a, Node **b)
{
    Node *kept = *a;
    *a = *b;
    *b = kept;
}

static void take_step(const Beam *beam, Node *child, const Node *parent, int choice)
{
    const int key = choice < beam->game->action_count ? beam->game->actions[choice] : NO_KEY;
    mission_play_copy(&child->play, &parent->play);
    memcpy(child->keys, parent->keys, (size_t)parent->step_count);
    child->keys[parent->step_count] = (unsigned char)key;
    child->step_count = parent->step_count + 1;
    if (key != NO_KEY)
        mission_play_tap(&child->play, key);
    mission_play_wait(&child->play, beam->wait);
    const bool won = child->play.attempt.status == ATTEMPT_WON;
    child->worth = (won ? 1e9 : beam->game->worth(&child->play)) + (key == NO_KEY ? 0.01 : 0);
}

static bool is_hopeless(const Beam *beam, const MissionPlay *play)
{
    if (play->attempt.status != ATTEMPT_RUNNING)
        return stars_count(play->attempt.stars) < MISSION_STARS;
    return beam->game->is_hopeless(play);
}

static void advance(Beam *beam)
{
    const int choices = beam->game->action_count + 1;
    Node **children = beam->nodes + beam->width;
    int count = 0;
    for (int i = 0; i < beam->count * choices; i++) {
        take_step(beam, children[count], beam->nodes[i / choices], i % choices);
        count += !is_hopeless(beam, &children[count]->play);
    }
    qsort(children, (size_t)count, sizeof(Node *), by_worth);
    beam->count = 0;
    for (int i = 0; i < count && beam->count < beam->width; i++) {
        int alike = 0;
        while (alike < beam->count &&
               !beam->game->are_alike(&beam->nodes[alike]->play, &children[i]->play))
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
    const int count = beam->width * (beam->game->action_count + 2);
    assert(count > 0);
    Node *store = calloc((size_t)count, sizeof *store);
    beam->nodes = calloc((size_t)count, sizeof(Node *));
    bool going = store && beam->nodes;
    for (int i = 0; going && i < count; i++) {
        beam->nodes[i] = &store[i];
        going = mission_play_start(&store[i].play, beam->mission, error);
    }
    while (going && beam->nodes[0]->play.attempt.status == ATTEMPT_RUNNING) {
        const int ticks = beam->nodes[0]->play.attempt.counts.ticks;
        advance(beam);
        if (beam->count == 0 || beam->nodes[0]->step_count == MAX_STEPS)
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

int beam_main(const BeamGame *game, int argc, char **argv)
{
    Mission mission;
    Beam beam = {game, &mission, USUAL_WIDTH, SOLUTION_KEY_TICKS, 1};
    Buffer text = {0};
    Error error;
    error_set(&error, "usage: %s MISSION [WIDTH [WAIT]]", argv[0]);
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
