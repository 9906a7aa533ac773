/* usage: solve-bounce LEVEL|MISSION [WIDTH [SLIPS]]
 *
 * A beam search over the throws that the keys can make, of which it takes only those that forgive
 * SLIPS of the eight nearest slips. It prints a level's `solution` lines, or a mission's keys. */
#include "games/bounce/bounce.h"
#include "games/bounce/controls.h"
#include "os/file.h"
#include "support/solution.h"
#include "support/throws.h"
#include "text/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ANGLES = 360 / SHOT_ANGLE_STEP,
    POWERS = SHOT_FULL_POWER / SHOT_POWER_STEP,
    MAX_THROWS = 12,
    WIDEST = 64,
};

#define SAME_PLACE 0.12 /* two nodes this near, with the same fuel, are not both worth keeping */

typedef struct {
    Bounce bounce;
    double worth;
    Shot shots[MAX_THROWS];
    int ticks[MAX_THROWS];
} Node;

typedef struct {
    Node nodes[WIDEST + 1]; /* the best first */
    int count;
} Beam;

static Mission mission; /* has no conditions when a level is being solved */
static Landing visited[MAX_THROWS * WIDEST];
static int visited_count;
static int width = 6;
static int least_slips = 5;

static bool is_over(const Bounce *bounce)
{
    return bounce_cleared(bounce) ||
           (mission.title[0] && goal_holds(&mission.goals[0], bounce, &(PlayCounts){0}));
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
    double missing = mission.title[0] ? 0 : bounce_fuel_left(bounce);
    for (const MissionGoal *goal = mission.goals; goal < mission.goals + MISSION_STARS; goal++) {
        for (const Condition *it = goal->conditions; it < goal->conditions + goal->count; it++) {
            if (condition_holds(it, bounce, &(PlayCounts){0}))
                continue;
            if (!can_come_true(it, bounce))
                return -1;
            missing += fabs(it->counter->read(bounce) - it->bound);
        }
    }
    return missing > 0 && is_over(bounce) ? -1 : missing;
}

/* Plays a throw, and returns the ticks that it took. A mission may end, and be judged, in the
 * middle of a throw. */
static int play(Bounce *bounce, Shot shot)
{
    int ticks = 1;
    bounce_step(bounce, (Command){level_shot_velocity(shot), .buttons = BOUNCE_THROW});
    for (; bounce->flying && !is_over(bounce); ticks++)
        bounce_step(bounce, (Command){0});
    return ticks;
}

static double distance_to_fuel(const Bounce *bounce)
{
    double sum = 0;
    for (int i = 0; i < bounce->level.fuel_count; i++)
        if (!bounce_has_taken(bounce, i))
            sum += vec_distance(bounce->ball.pos, bounce->level.fuel[i]);
    return sum / int_max(1, bounce_fuel_left(bounce));
}

static bool is_alike(Landing landing, const Bounce *bounce)
{
    return landing.taken == bounce->taken &&
           vec_distance(landing.place, bounce->ball.pos) < SAME_PLACE;
}

static void offer(Beam *beam, const Node *node)
{
    int at = beam->count;
    /* States seen before are skipped, or the search would stay beneath fuel that takes a long way
     * round. */
    for (int i = 0; i < visited_count; i++)
        if (is_alike(visited[i], &node->bounce))
            return;
    for (int i = 0; i < beam->count; i++)
        if (is_alike(throw_landing(&beam->nodes[i].bounce), &node->bounce))
            at = i;
    if (at < beam->count && beam->nodes[at].worth >= node->worth)
        return;
    beam->count = int_min(beam->count + (at == beam->count), width);
    for (; at > 0 && beam->nodes[at - 1].worth < node->worth; at--)
        beam->nodes[at] = beam->nodes[at - 1];
    beam->nodes[at] = *node;
}

static Shot shot_at(int index)
{
    return (Shot){index % ANGLES * SHOT_ANGLE_STEP, (index / ANGLES + 1) * SHOT_POWER_STEP};
}

static int index_of(Shot shot)
{
    return (shot.power / SHOT_POWER_STEP - 1) * ANGLES + shot.angle / SHOT_ANGLE_STEP;
}

static void expand(const Node *from, Beam *next)
{
    static Landing landings[ANGLES * POWERS];
    for (int i = 0; i < COUNT_OF(landings); i++) {
        Bounce trial = from->bounce;
        play(&trial, shot_at(i));
        landings[i] = throw_landing(&trial);
        landings[i].put_back |= shortfall(&trial) < 0;
        landings[i].cleared = shortfall(&trial) == 0;
    }
    for (int i = 0; i < COUNT_OF(landings); i++) {
        int slips = 0;
        for (int slip = 0; slip < THROW_SLIPS; slip++)
            slips += throw_forgives(landings[i], landings[index_of(throw_slip(shot_at(i), slip))]);
        if (landings[i].put_back || slips < least_slips)
            continue;
        Node node = *from;
        node.shots[from->bounce.throws] = shot_at(i);
        node.ticks[from->bounce.throws] = play(&node.bounce, shot_at(i));
        /* Between equal throws, prefers the one that is easiest to foresee: forgiving, and soon
         * over. */
        node.worth = -shortfall(&node.bounce) - distance_to_fuel(&node.bounce) + 0.02 * slips -
                     0.0003 * node.ticks[from->bounce.throws];
        offer(next, &node);
    }
}

static void print_taps(int *wait, int taps, BounceAction more, BounceAction less)
{
    if (taps == 0)
        return;
    printf("%d %s %d\n", *wait, BOUNCE_CONTROLS.actions[taps > 0 ? more : less].name, abs(taps));
    *wait = SOLUTION_KEY_TICKS;
}

static void print_solution(const Node *node)
{
    Shot aimed = bounce_controls_shot(&(BounceControls){0});
    int wait = SOLUTION_KEY_TICKS;
    for (int i = 0; i < node->bounce.throws; i++) {
        const Shot shot = node->shots[i];
        if (!mission.title[0]) {
            printf("solution %d %d\n", shot.angle, shot.power);
            continue;
        }
        const int turn = int_wrap(shot.angle - aimed.angle + 180, 360) - 180;
        print_taps(&wait, turn / SHOT_ANGLE_STEP, BOUNCE_ACTION_LEFT, BOUNCE_ACTION_RIGHT);
        print_taps(&wait, (shot.power - aimed.power) / SHOT_POWER_STEP, BOUNCE_ACTION_HARDER,
                   BOUNCE_ACTION_SOFTER);
        printf("%d throw # angle %d, power %d\n", wait, shot.angle, shot.power);
        wait = node->ticks[i] + SOLUTION_KEY_TICKS;
        aimed = shot;
    }
}

static bool solve(Source map, Error *error)
{
    static Beam beam = {.count = 1};
    static Beam next;
    if (!BOUNCE_GAME.start(&beam.nodes[0].bounce, &(Setup){.map = &map}, error))
        return false;
    for (int throws = 0; throws < MAX_THROWS && beam.count > 0; throws++) {
        next.count = 0;
        for (int i = 0; i < beam.count; i++)
            visited[visited_count++] = throw_landing(&beam.nodes[i].bounce);
        for (int i = 0; i < beam.count; i++)
            expand(&beam.nodes[i], &next);
        beam = next;
        if (beam.count > 0 && shortfall(&beam.nodes[0].bounce) == 0) {
            print_solution(&beam.nodes[0]);
            return true;
        }
    }
    return error_set(error, "%s: no way found; try a wider beam, or fewer slips", map.name);
}

static bool solve_file(Source file, Error *error)
{
    if (!strstr(file.name, ".mission"))
        return solve(file, error);
    return mission_read(&mission, file, error) && solve(mission.map, error);
}

int main(int argc, char **argv)
{
    Buffer text = {0};
    Error error = {"usage: solve-bounce LEVEL|MISSION [WIDTH [SLIPS]]"};
    const bool solved = argc > 1 && (argc < 3 || number_parse_int(argv[2], &width)) &&
                        (argc < 4 || number_parse_int(argv[3], &least_slips)) && width > 0 &&
                        width <= WIDEST && file_read(argv[1], &text, &error) &&
                        solve_file(file_source(argv[1], &text), &error);
    if (!solved)
        fprintf(stderr, "%s\n", error.message);
    buffer_free(&text);
    return solved ? EXIT_SUCCESS : EXIT_FAILURE;
}
