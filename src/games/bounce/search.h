/* A beam search over the throws that the keys can make. It tries every throw from each of the most
 * promising places, and keeps the best landings as the places for the next throw.
 *
 * It works in small steps, so that a screen can run it between frames. A step is a count of work
 * and never a time, so every machine finds the same throws. */
#pragma once

#include "games/bounce/throws.h"

enum {
    SEARCH_MAX_THROWS = 24,
    SEARCH_MAX_WIDTH = 64,
    SEARCH_FAIR_SLIPS = 5, /* a throw that forgives this many slips is fair to ask of a person */
    SEARCH_ANGLES = 360 / SHOT_ANGLE_STEP,
    SEARCH_SHOTS = SEARCH_ANGLES * (SHOT_FULL_POWER / SHOT_POWER_STEP),
};

typedef struct {
    int width;       /* the places that are kept after each throw */
    int least_slips; /* every throw must forgive this many of its THROW_SLIPS */
    int most_throws;
    /* Optional, for another goal than taking all the fuel: returns how far the state is from the
     * goal, or -1 if the goal is out of reach. */
    double (*shortfall)(const Bounce *bounce);
    ThrowWatcher watcher; /* optional: ends a throw early; its context is NULL */
} SearchOptions;

typedef struct {
    Shot shots[SEARCH_MAX_THROWS];
    int ticks[SEARCH_MAX_THROWS]; /* that each throw takes */
    int count;
    int least_slips; /* that any of the throws forgives */
} ThrowPlan;

/* A throw that has been tried. */
typedef struct {
    Landing landing; /* `cleared` says whether it meets the goal */
    bool useless;    /* no plan may hold this throw, though it may be another's slip */
    double worth;
    int ticks, slips;
    int shot;   /* an index below SEARCH_SHOTS */
    int parent; /* the throw before it, as an index into the previous beam */
} SearchNode;

typedef struct {
    SearchNode nodes[SEARCH_MAX_WIDTH + 1]; /* the best first */
    int count;
} SearchBeam;

/* It owns nothing, and so needs no closing. */
typedef struct {
    SearchOptions options;
    Bounce start;
    SearchBeam beams[SEARCH_MAX_THROWS + 1]; /* the places after each number of throws */
    int depth, parent;                       /* the beam and the node whose throws are tried */
    Bounce place;                            /* the state at that node */
    SearchNode trials[SEARCH_SHOTS];
    int tried, ranked; /* of `trials`, which are all tried before any is ranked */
    bool over;
    ThrowPlan found; /* has no throws unless the search has ended at the goal */
} ThrowSearch;

/* `start` must be a level, with the ball at rest. */
void search_begin(ThrowSearch *search, const Bounce *start, SearchOptions options);

/* Does about a millisecond of work. Returns the share that is done of the longest search that the
 * options allow, which is 1 once the search is over. */
double search_step(ThrowSearch *search);
