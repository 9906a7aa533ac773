#include "games/counting.h"

#include "text/utf8.h"

#include <assert.h>
#include <string.h>

/* A cut is passed along a chain of relations, one link in each pass at the least. */
enum { PASSES = 8 };

/* A range is empty only if its ends cross by more than a rounding error. */
#define TOLERANCE 1e-6

/* What is known. */

/* Two names for one number, such as `speed` and `final-speed`, share the range of the first. */
static CounterRange *range_of(Counting *counting, const Counter *counter)
{
    CounterRange *range = counting->ranges;
    while (range->condition.counter->read != counter->read)
        range++;
    return range;
}

CounterRange *counting_range(Counting *counting, const char *name)
{
    const CounterRange *range = counting->ranges;
    while (strcmp(range->condition.counter->name, name) != 0) {
        range++;
        assert(range < counting->ranges + counting->count);
    }
    return range_of(counting, range->condition.counter);
}

/* Returns the range of the first of the names, and moves past that name; NULL after the last. */
static CounterRange *next_range(Counting *counting, const char **names)
{
    char name[GOAL_TEXT_SIZE];
    const size_t length = strcspn(*names, " ");
    utf8_format(name, sizeof name, "%.*s", (int)length, *names);
    *names += length + strspn(*names + length, " ");
    return length > 0 ? counting_range(counting, name) : NULL;
}

void counting_explain(Counting *counting, const char *names, const char *why)
{
    for (CounterRange *range; (range = next_range(counting, &names));)
        range->why = why;
}

void counting_set_step(Counting *counting, const char *names, int step)
{
    for (CounterRange *range; (range = next_range(counting, &names));)
        range->step = step;
}

void counting_relate(Counting *counting, const Relation *relations, int count)
{
    assert(counting->relation_count + count <= COUNTING_MAX_RELATIONS);
    for (int i = 0; i < count; i++)
        counting->relations[counting->relation_count++] = relations[i];
}

int counting_most_together(const Vec *points, int count, double distance)
{
    int most = 0;
    for (int i = 0; i < count; i++) {
        int near = 0;
        for (int j = 0; j < count; j++)
            near += vec_distance(points[i], points[j]) <= distance + TOLERANCE;
        most = int_max(most, near);
    }
    return most;
}

void counting_begin(Counting *counting, const Game *game, const void *state)
{
    Condition list[GOAL_MAX_COUNTERS];
    *counting = (Counting){.count = goal_list_counters(game, list)};
    /* Every round of a series starts alike, so the bounds of the first hold for all. */
    for (int i = 0; i < counting->count; i++) {
        const Counter *counter = list[i].counter;
        const bool of_state = !list[i].reads_play_counts;
        counting->ranges[i] =
            (CounterRange){list[i], of_state && counter->least ? counter->least(state) : 0,
                           of_state && counter->most ? counter->most(state) : INFINITY};
    }
    if (game->relate_counters)
        game->relate_counters(state, counting);
}

/* Cutting ranges. */

/* Cuts the range of one term's counter to what the other terms leave for it. */
static void cut_by_relation(Counting *counting, const Relation *relation, int term)
{
    double least = relation->least;
    double most = relation->most;
    for (int i = 0; i < RELATION_MAX_TERMS; i++) {
        const double weight = relation->terms[i].weight;
        if (i == term || weight == 0)
            continue;
        const CounterRange *other = counting_range(counting, relation->terms[i].counter);
        least -= greater(weight * other->least, weight * other->most);
        most -= lesser(weight * other->least, weight * other->most);
    }
    const double weight = relation->terms[term].weight;
    CounterRange *range = counting_range(counting, relation->terms[term].counter);
    range->least = greater(range->least, (weight > 0 ? least : most) / weight);
    range->most = lesser(range->most, (weight > 0 ? most : least) / weight);
}

static bool has_empty_range(const Counting *counting)
{
    for (int i = 0; i < counting->count; i++)
        if (counting->ranges[i].least > counting->ranges[i].most + TOLERANCE)
            return true;
    return false;
}

bool counting_settle(Counting *counting)
{
    for (int pass = 0; pass < PASSES && !has_empty_range(counting); pass++)
        for (int i = 0; i < counting->relation_count; i++)
            for (int term = 0; term < RELATION_MAX_TERMS; term++)
                if (counting->relations[i].terms[term].weight != 0)
                    cut_by_relation(counting, &counting->relations[i], term);
    return !has_empty_range(counting);
}
