/* A flight plan: legs that each end on a target, then a way out to a state that the guard can hold.
 *
 * A leg is two free burns and a last one that is solved to hit the target. So any change to the
 * free burns still gives a route through every target, and a small change alters its cost little.
 * Nothing but the ball's own thrust moves it, so a route that was clear once needs no guard. */
#pragma once

#include "engine/burn.h"
#include "engine/rng.h"
#include "text/schema.h"

enum { ROUTE_LEGS = 5, LEG_FREE_BURNS = 2, LEG_BURNS = 3, BURN_MAX_TICKS = 700 };

typedef struct {
    Vec target;
    Burn burns[LEG_BURNS];
} Leg;

typedef struct {
    Leg legs[ROUTE_LEGS];
    int count;
    Burn way_out;
} Route;

/* For the pilots that keep a route in a save. */
extern const Field ROUTE_LEG_FIELDS[];

// clang-format off
#define ROUTE_BURN_FIELDS(at) \
    {"directions", FIELD_REAL, (at) + offsetof(Burn, direction.x), -1.5, 1.5, NULL}, \
    {"directions", FIELD_REAL, (at) + offsetof(Burn, direction.y), -1.5, 1.5, NULL}, \
    {"ticks", FIELD_INT, (at) + offsetof(Burn, ticks), 0, BURN_MAX_TICKS, NULL}
// clang-format on

/* A moment on a route. */
typedef struct {
    Body body;
    int ticks;
    double penalty; /* in seconds, so far */
    double spare;   /* the fraction of a tick by which the last target was reached early */
} Progress;

/* What a route is for. */
typedef struct Goal Goal;
struct Goal {
    Space space;
    Body start;
    /* Sets the leg's last burn, to be flown from `at`, and at->spare. False if there is none. */
    bool (*aim)(const Goal *goal, Leg *leg, Progress *at);
    /* Optional: the penalty for leg `index`, flown from `from` to `to`. */
    double (*judge)(const Goal *goal, const Leg *leg, int index, const Progress *from,
                    const Progress *to);
};

/* Flies one leg on from `at`, aiming it first if asked; false if that fails. Most legs are
 * thrown away for their cost, so whether one would crash, which is dearer to find, is asked apart.
 */
bool route_fly_leg(const Goal *goal, Leg *leg, int index, bool aim, Progress *at);
bool route_leg_is_clear(const Goal *goal, const Leg *leg, Body from);

/* Finds a way out from the end of the last leg. */
bool route_finish(const Goal *goal, Route *route, Body end);

/* Seconds plus penalties; infinite if it would crash. `aim` solves the last burns anew. */
double route_cost(const Goal *goal, Route *route, bool aim);

static inline double route_progress_cost(const Progress *at)
{
    return (at->ticks - at->spare) * TICK_SECONDS + at->penalty;
}

/* Anneals a route of finite cost for `trials` changes, and returns its new cost. */
double route_improve(const Goal *goal, Route *route, Rng *rng, int trials);

/* Takes the next tick's thrust off the route. False once it has run out. */
bool route_take(Route *route, Vec *thrust);
