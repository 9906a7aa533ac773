/* The values that a game's counters can take together.
 *
 * Each counter starts with the range that its `least` and `most` give in the first state. A
 * condition cuts a range, and the game's relations pass the cut on to other counters. Conditions
 * that leave some range empty cannot hold together. */
#pragma once

#include "games/goal.h"

enum { RELATION_MAX_TERMS = 3, COUNTING_MAX_RELATIONS = 16 };

/* A weighted sum of counters, which is within these bounds after every tick. */
typedef struct {
    struct {
        double weight;
        const char *counter;
    } terms[RELATION_MAX_TERMS];
    double least, most;
} Relation;

/* Each gives the two bounds of a Relation. */
#define AT_LEAST(value) (value), INFINITY
#define AT_MOST(value) -INFINITY, (value)
#define EXACTLY(value) (value), (value)

/* What is known of one counter. */
typedef struct {
    Condition condition; /* only names the counter */
    double least, most;
    double step;     /* the most that it can rise in a tick; 0 if that is not known */
    const char *why; /* the reason for its bounds, which follows "since"; may be NULL */
} CounterRange;

struct Counting {
    CounterRange ranges[GOAL_MAX_COUNTERS];
    int count;
    Relation relations[COUNTING_MAX_RELATIONS];
    int relation_count;
};

/* Gathers what the game knows of its counters, from that first state on. */
void counting_begin(Counting *counting, const Game *game, const void *state);

/* Returns the range of the counter of that name, which the game must have. */
CounterRange *counting_range(Counting *counting, const char *name);

/* Passes any cuts on through the relations. Returns whether every counter still has a value. */
bool counting_settle(Counting *counting);

/* The rest is for a game's `relate_counters`. `names` has spaces between the counters' names. */

void counting_relate(Counting *counting, const Relation *relations, int count);
void counting_explain(Counting *counting, const char *names, const char *why);

/* For counters of whole numbers. */
void counting_set_step(Counting *counting, const char *names, int step);

/* Returns a number that no group of the points exceeds, if all in it are within `distance` of each
 * other. */
int counting_most_together(const Vec *points, int count, double distance);
