/* A route is a flight plan: legs that each end on a target, and then a way out, which is a burn to
 * a state that the guard can keep safe.
 *
 * A leg is two free burns, and a last burn that is solved to hit the target. So any change to the
 * free burns still gives a route through every target, and a small change alters the cost little.
 * Only its own thrust moves a ball, so a route that was clear when planned needs no guard. */
#pragma once

#include "engine/burn.h"
#include "engine/rng.h"
#include "text/schema.h"

enum { ROUTE_LEGS = 5, LEG_FREE_BURNS = 2, LEG_BURNS = 3, BURN_MAX_TICKS = 700 };

typedef struct {
    Vec target;
    Burn burns[LEG_BURNS];
} RouteLeg;

typedef struct {
    RouteLeg legs[ROUTE_LEGS];
    int count;
    Burn way_out;
} Route;

/* A leg's fields, for the schemas of pilots that keep a route in a save. */
extern const Field ROUTE_LEG_FIELDS[];

// clang-format off
#define ROUTE_BURN_FIELDS(at) \
    {"directions", FIELD_REAL, (at) + offsetof(Burn, direction.x), -1.5, 1.5, NULL}, \
    {"directions", FIELD_REAL, (at) + offsetof(Burn, direction.y), -1.5, 1.5, NULL}, \
    {"ticks", FIELD_INT, (at) + offsetof(Burn, ticks), 0, BURN_MAX_TICKS, NULL}
// clang-format on

/* The ball's state and the cost so far, at one moment of a route. */
typedef struct {
    Body body;
    int ticks;
    double penalty; /* the sum of the penalties so far, in seconds */
    double spare;   /* the fraction of a tick by which the last target was reached early */
} RoutePoint;

/* The problem that a route solves: the start, how to hit a target, and how to score a leg. */
typedef struct RouteGoal RouteGoal;
struct RouteGoal {
    Space space;
    Body start;
    /* Sets the leg's last burn, to be flown from `at`, and sets at->spare. Returns false if no burn
     * hits the target. */
    bool (*aim)(const RouteGoal *goal, RouteLeg *leg, RoutePoint *at);
    /* Returns the penalty, in seconds, for leg `index`, flown from `from` to `to`. May be NULL. */
    double (*leg_penalty)(const RouteGoal *goal, const RouteLeg *leg, int index,
                          const RoutePoint *from, const RoutePoint *to);
};

/* Advances `at` along one leg, solving the last burn first if `aim` is set. Returns false if that
 * burn has no solution. Most legs are rejected for their cost, so the slower test for a crash is
 * separate, in route_leg_is_clear(). */
bool route_fly_leg(const RouteGoal *goal, RouteLeg *leg, int index, bool aim, RoutePoint *at);
bool route_leg_is_clear(const RouteGoal *goal, const RouteLeg *leg, Body from);

/* Sets the route's way out from `end`, the end of the last leg. Returns false if there is none. */
bool route_find_way_out(const RouteGoal *goal, Route *route, Body end);

/* Returns the route's seconds plus penalties, or INFINITY if it would crash. With `aim`, the last
 * burns and the way out are solved again. */
double route_cost(const RouteGoal *goal, Route *route, bool aim);

static inline double route_point_cost(const RoutePoint *at)
{
    return (at->ticks - at->spare) * TICK_SECONDS + at->penalty;
}

/* Anneals a route of finite cost for `trials` changes, and returns its new cost. */
double route_improve(const RouteGoal *goal, Route *route, Rng *rng, int trials);

/* Takes the next tick's thrust off the route. Returns false once the route is used up. */
bool route_next_thrust(Route *route, Vec *thrust);

/* The two functions below guess a leg's free burns, as starting values for a search. */

/* Follows a cubic curve to the leg's target, arriving at a random velocity that is biased towards
 * `onward`. */
void leg_guess_cubic(RouteLeg *leg, Body from, Vec onward, double thrust, Rng *rng);

/* Picks a random direction, biased towards that of the `direct` burn, for a part of that burn's
 * length. */
void leg_guess_random(RouteLeg *leg, Burn direct, Rng *rng);
