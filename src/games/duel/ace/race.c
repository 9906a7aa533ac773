#include "games/duel/ace/race.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "games/duel/ace/leg_guess.h"

enum {
    BEAM_WIDTH = 5,    /* partial routes kept after each leg */
    BEAM_SAMPLES = 36, /* guesses at the next leg, for each of them */
    RANDOM_EVERY =
        6, /* of the samples, these ignore the cubic, and so find their way round mines */
    DANGER_TICKS = 220, /* ahead, within which meeting the opponent is reckoned with */
    DANGER_STEP_TICKS = 7,
    RIVAL_ORDERS = 2, /* of the opponent's, that are flown out to forecast its times */
};

#define PICKUP_REACH (BALL_RADIUS + FUEL_RADIUS - 0.0002)
#define SHORTFALL_SECONDS 1000.0 /* for each fuel that a route lacks */
#define DANGER_SECONDS 35.0      /* the penalty for flying right through its reach */
#define POLISH_GAIN 0.93         /* what annealing makes of a route's time */
#define OVERSHOOT_SECONDS 15.0   /* for each unit of distance */

typedef struct {
    Goal goal; /* first, so that the callbacks can get at the rest */
    FuelTargets targets;
    int need;
    Ball opponent;
    double behind_from[ROUTE_LEGS]; /* on each leg, when the opponent may come to have more fuel */
} Race;

typedef struct {
    Route route;
    Progress at;
    double promise;
} Partial;

static bool aim(const Goal *goal, Leg *leg, Progress *at)
{
    const double ticks = burn_ticks_to(&goal->space, at->body, leg->target, PICKUP_REACH);
    if (!(ticks < BURN_MOST_TICKS))
        return false;
    const Burn burn = burn_towards(at->body, leg->target, (int)ticks + 1);
    const Vec miss =
        vec_sub(burn_fly(&goal->space, at->body, burn.direction, burn.ticks).pos, leg->target);
    const double touching = BALL_RADIUS + FUEL_RADIUS - 1e-9;
    leg->burns[LEG_FREE_BURNS] = burn;
    at->spare = burn.ticks - ticks;
    return vec_dot(miss, miss) < touching * touching;
}

/* How far the leg strays into where the opponent can be by then; the sooner, the worse. */
static double danger(const Race *race, const Leg *leg, const Progress *from, double since)
{
    const Space *space = &race->goal.space;
    const Ball *other = &race->opponent;
    Body body = from->body;
    int start = from->ticks;
    double worst = 0;
    for (int i = 0; i < LEG_BURNS; i++) {
        const Burn burn = leg->burns[i];
        int tick = start + DANGER_STEP_TICKS - start % DANGER_STEP_TICKS;
        for (; tick <= int_min(start + burn.ticks, DANGER_TICKS); tick += DANGER_STEP_TICKS) {
            const double t = tick * TICK_SECONDS;
            if (t < since)
                continue;
            const Vec theirs = vec_step(vec_step(other->body.pos, other->body.vel, t),
                                        other->acceleration, t * t / 4);
            const Vec ours = burn_fly(space, body, burn.direction, tick - start).pos;
            const double range = 4 * BALL_RADIUS + 0.6 * space->thrust * t * t / 2;
            const double depth = 1 - vec_distance(ours, theirs) / range;
            worst = greater(worst, depth * (DANGER_TICKS - tick) / (DANGER_TICKS / 4.0));
        }
        body = burn_fly(space, body, burn.direction, burn.ticks);
        start += burn.ticks;
    }
    return DANGER_SECONDS * worst;
}

static double judge(const Goal *goal, const Leg *leg, int index, const Progress *from,
                    const Progress *to)
{
    const Race *race = (const Race *)goal;
    double penalty = SHORTFALL_SECONDS;
    for (int i = 0; i < race->targets.count; i++)
        if (vec_equal(race->targets.at[i], leg->target))
            penalty =
                fuel_order_risk((to->ticks - to->spare) * TICK_SECONDS, race->targets.deadline[i]);
    if (race->behind_from[index] < DANGER_TICKS * TICK_SECONDS && from->ticks < DANGER_TICKS)
        penalty += danger(race, leg, from, race->behind_from[index]);
    return penalty;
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

static void extend(const Race *race, const Sequence *sequence, const Partial *parent, Rng *rng,
                   int samples, Partial *beam, int *count)
{
    const Goal *goal = &race->goal;
    const Space *space = &goal->space;
    const Body from = parent->at.body;
    const int index = parent->route.count;
    const bool last = index + 1 == sequence->count;
    const Vec target = race->targets.at[sequence->targets[index]];
    const Vec next = last ? target : race->targets.at[sequence->targets[index + 1]];
    const Vec onward = vec_unit(vec_sub(next, target));
    const Burn direct = burn_towards(
        from, target,
        (int)lesser(burn_ticks_to(space, from, target, PICKUP_REACH), BURN_MOST_TICKS));
    Partial child = *parent;
    Leg *leg = &child.route.legs[child.route.count++];
    *leg = (Leg){.target = target};
    for (int sample = 0; sample < samples; sample++) {
        if (sample % RANDOM_EVERY)
            leg_guess_cubic(leg, from, onward, space->thrust, rng);
        else if (sample > 0)
            leg_guess_random(leg, direct, rng);
        child.at = parent->at;
        if (!route_fly_leg(goal, leg, index, true, &child.at))
            continue;
        child.promise = route_progress_cost(&child.at);
        if (!last)
            child.promise += burn_ticks_to(space, child.at.body, next, PICKUP_REACH) * TICK_SECONDS;
        if (*count == BEAM_WIDTH && child.promise >= beam[BEAM_WIDTH - 1].promise)
            continue;
        if (!last) /* most arrivals that are too fast to stop have no next leg */
            child.promise += OVERSHOOT_SECONDS * greater(0, -guard_clearance(space, child.at.body));
        if (!last || route_finish(goal, &child.route, child.at.body))
            admit(beam, count, &child);
    }
}

/* A beam search, a leg at a time. Returns the cost, which is infinite if it finds no route. */
static double construct(const Race *race, const Sequence *sequence, Rng *rng, Route *route)
{
    Partial beam[BEAM_WIDTH] = {{.at.body = race->goal.start}};
    int count = 1;
    for (int leg = 0; leg < sequence->count; leg++) {
        Partial children[BEAM_WIDTH];
        int born = 0;
        for (int i = 0; i < count; i++)
            extend(race, sequence, &beam[i], rng, BEAM_SAMPLES * BEAM_WIDTH / count, children,
                   &born);
        for (int i = 0; i < count && born < 2; i++) /* a hard leg gets more tries */
            extend(race, sequence, &beam[i], rng, 2 * BEAM_SAMPLES * BEAM_WIDTH / count, children,
                   &born);
        if (born == 0)
            return INFINITY;
        for (count = 0; count < born; count++)
            beam[count] = children[count];
    }
    *route = beam[0].route;
    return beam[0].promise;
}

/* The best route through some of the best orders. It has no legs if there is none. */
static Route best_route(const Race *race, int first_order, int orders, Rng *rng)
{
    Sequence sequences[FUEL_ORDER_BEST];
    Route best = {0};
    double least = INFINITY;
    const int ranked = orders ? fuel_order_rank(&race->targets, &race->goal.space, race->goal.start,
                                                race->need, sequences)
                              : 0;
    for (int i = 0; i < int_min(orders, ranked); i++) {
        Route built;
        const double cost = construct(race, &sequences[(first_order + i) % ranked], rng, &built);
        if (cost < least) {
            least = cost;
            best = built;
        }
    }
    return best;
}

/* Sets the deadlines by the rough model, then corrects those on the opponent's own best route.
 * Its generator starts the same each time, so that the forecast does not flicker. */
static void expect_rival(Race *race, int need)
{
    const Race theirs = {.goal = {race->goal.space, race->opponent.body, aim},
                         .targets = race->targets,
                         .need = need};
    const Route route = best_route(&theirs, 0, RIVAL_ORDERS, &(Rng){1});
    double seconds = 0;
    fuel_order_expect(&race->targets, &race->goal.space, race->opponent.body, need);
    for (const Leg *leg = route.legs; leg < route.legs + route.count; leg++) {
        for (int i = 0; i < LEG_BURNS; i++)
            seconds += POLISH_GAIN * leg->burns[i].ticks * TICK_SECONDS;
        for (int i = 0; i < race->targets.count; i++) {
            double *deadline = &race->targets.deadline[i];
            if (vec_equal(race->targets.at[i], leg->target))
                *deadline = lesser(seconds, (seconds + *deadline) / 2);
        }
    }
}

static void survey(Race *race, const Duel *duel, int side, Effort effort)
{
    const Ball *other = &duel->balls[duel_other(side)];
    const bool contested = effort.minds_opponent && !duel_race_decided(duel);
    const bool asleep = duel->tick > 0 && vec_is_zero(other->body.vel);
    *race =
        (Race){.goal = {duel_space(duel), duel->balls[side].body, aim, judge}, .opponent = *other};
    fuel_order_nearest(&race->targets, duel, race->goal.start.pos);
    race->need = duel_race_decided(duel) ? duel->arena.fuel_count : fuel_order_need(duel, side);
    race->need = int_min(race->need, effort.horizon);
    for (int leg = 0; leg < ROUTE_LEGS; leg++)
        race->behind_from[leg] = INFINITY;
    if (!contested || asleep)
        return;
    expect_rival(race, fuel_order_need(duel, duel_other(side)));
    for (int leg = 0; leg < ROUTE_LEGS; leg++)
        race->behind_from[leg] =
            fuel_order_nth_deadline(&race->targets, duel_lead(duel, side) + leg) - 0.1;
}

void race_plan(const Duel *duel, int side, Effort effort, Rng *rng, Route *route)
{
    Race race;
    survey(&race, duel, side, effort);
    const Goal *goal = &race.goal;
    Route challenger = best_route(&race, effort.first_order, effort.orders, rng);
    const double standing =
        route_cost(goal, route, false) + SHORTFALL_SECONDS * int_max(0, race.need - route->count);
    if (route_improve(goal, &challenger, rng, effort.trials) < standing)
        *route = challenger;
    route_improve(goal, route, rng, effort.final_trials);
}
