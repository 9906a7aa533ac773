#include "games/duel/ace/fuel_route.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "games/duel/ace/leg_guess.h"

#include <string.h>

enum {
    BEAM_WIDTH = 5,    /* partial routes kept after each leg */
    BEAM_SAMPLES = 36, /* guesses at the next leg, for each of them */
    RANDOM_EVERY = 6,  /* of these ignores the cubic, and so finds its way round mines */
};

#define OVERSHOOT_SECONDS 15.0 /* for each unit of distance */

typedef struct {
    Route route;
    Progress at;
    double promise;
} Partial;

typedef struct {
    const Goal *goal;
    const Vec *targets;
    int count;
    Rng *rng;
} Search;

bool fuel_route_aim(const Goal *goal, Leg *leg, Progress *at)
{
    const double ticks = burn_ticks_to(&goal->space, at->body, leg->target, FUEL_ROUTE_REACH);
    if (!(ticks < BURN_MAX_TICKS))
        return false;
    const Burn burn = burn_towards(at->body, leg->target, (int)ticks + 1);
    const Vec miss =
        vec_sub(burn_fly(&goal->space, at->body, burn.direction, burn.ticks).pos, leg->target);
    const double touching = BALL_RADIUS + FUEL_RADIUS - 1e-9;
    leg->burns[LEG_FREE_BURNS] = burn;
    at->spare = burn.ticks - ticks;
    return vec_dot(miss, miss) < touching * touching;
}

/* Keeps the most promising, and only the better of two that arrive at much the same velocity. */
static void admit(Partial *beam, int *count, const Partial *newcomer)
{
    const double alike = 0.03;
    int place = 0;
    while (place < *count &&
           !collide_circles(beam[place].at.body.vel, newcomer->at.body.vel, alike))
        place++;
    if (place == BEAM_WIDTH)
        place--;
    if (place < *count && beam[place].promise <= newcomer->promise)
        return;
    *count = int_max(*count, place + 1);
    for (; place > 0 && beam[place - 1].promise > newcomer->promise; place--)
        beam[place] = beam[place - 1];
    beam[place] = *newcomer;
}

static void extend(const Search *search, const Partial *parent, int samples, Partial *beam,
                   int *count)
{
    const Goal *goal = search->goal;
    const Space *space = &goal->space;
    const Body from = parent->at.body;
    const int index = parent->route.count;
    const bool last = index + 1 == search->count;
    const Vec target = search->targets[index];
    const Vec next = last ? target : search->targets[index + 1];
    const Vec onward = vec_unit(vec_sub(next, target));
    const Burn direct = burn_towards(
        from, target,
        (int)lesser(burn_ticks_to(space, from, target, FUEL_ROUTE_REACH), BURN_MAX_TICKS));
    Partial child = *parent;
    Leg *leg = &child.route.legs[child.route.count++];
    *leg = (Leg){.target = target};
    for (int sample = 0; sample < samples; sample++) {
        if (sample % RANDOM_EVERY)
            leg_guess_cubic(leg, from, onward, space->thrust, search->rng);
        else if (sample > 0)
            leg_guess_random(leg, direct, search->rng);
        child.at = parent->at;
        if (!route_fly_leg(goal, leg, index, true, &child.at))
            continue;
        child.promise = route_progress_cost(&child.at);
        if (!last)
            child.promise +=
                burn_ticks_to(space, child.at.body, next, FUEL_ROUTE_REACH) * TICK_SECONDS;
        if ((*count == BEAM_WIDTH && child.promise >= beam[BEAM_WIDTH - 1].promise) ||
            !route_leg_is_clear(goal, leg, from))
            continue;
        if (!last) /* most arrivals that are too fast to stop have no next leg */
            child.promise += OVERSHOOT_SECONDS * greater(0, -guard_clearance(space, child.at.body));
        if (!last || route_finish(goal, &child.route, child.at.body))
            admit(beam, count, &child);
    }
}

double fuel_route_build(const Goal *goal, const Vec *targets, int count, Rng *rng, Route *route)
{
    const Search search = {goal, targets, count, rng};
    Partial beam[BEAM_WIDTH] = {{.at.body = goal->start}};
    int width = 1;
    for (int leg = 0; leg < count; leg++) {
        const int samples = BEAM_SAMPLES * BEAM_WIDTH / width;
        Partial children[BEAM_WIDTH];
        int born = 0;
        for (int i = 0; i < width; i++)
            extend(&search, &beam[i], samples, children, &born);
        for (int i = 0; i < width && born < 2; i++) /* a hard leg gets more tries */
            extend(&search, &beam[i], 2 * samples, children, &born);
        if (born < 1)
            return INFINITY;
        width = born;
        memcpy(beam, children, (size_t)width * sizeof *beam);
    }
    *route = beam[0].route;
    return beam[0].promise;
}
