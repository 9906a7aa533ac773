#include "games/duel/ace/race.h"

#include "games/duel/ace/fuel_route.h"

enum {
    DANGER_TICKS = 220, /* ahead, within which meeting the opponent is reckoned with */
    DANGER_STEP_TICKS = 7,
    SPENT_LEG_TICKS = 15, /* a fuel is often touched a little before its leg is over */
};

#define SHORTFALL_SECONDS 1000.0 /* for each fuel that a route lacks */
#define DANGER_SECONDS 35.0      /* the penalty for flying right through its reach */
#define MIN_DANGER 0.05          /* a smaller chance of being behind is not worth the work */

typedef struct {
    Goal goal; /* first, so that the callbacks can get at the rest */
    FuelMap map;
    int need, lead;
    bool contested; /* the rest is only for that */
    Ball other;
    Opponent opponent;
    Forecast forecast; /* for the order or the route that is being looked at */
} Race;

/* How far the leg strays into where the opponent can be by then; the sooner, the worse. */
static double danger(const Race *race, const Leg *leg, const Progress *from, double since)
{
    const Space *space = &race->goal.space;
    const Ball *other = &race->other;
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
    return DANGER_SECONDS * lesser(worst, 2);
}

/* That the opponent has more fuel while we fly that leg, and from when. */
static Gain falling_behind(const Race *race, int leg)
{
    const int spare = race->lead + leg;
    if (spare < 0 || spare >= ROUTE_LEGS)
        return (Gain){.chance = spare < 0};
    const Gain gain = race->forecast.gains[spare];
    return (Gain){gain.chance, 0.85 * gain.seconds - 0.1}; /* it may be quicker than expected */
}

static double judge(const Goal *goal, const Leg *leg, int index, const Progress *from,
                    const Progress *to)
{
    const Race *race = (const Race *)goal;
    const int target = fuel_map_find(&race->map, leg->target);
    if (target < 0)
        return index == 0 && to->ticks < SPENT_LEG_TICKS ? 0 : SHORTFALL_SECONDS;
    if (!race->contested)
        return 0;
    const Gain behind = falling_behind(race, index);
    double penalty = forecast_risk(&race->forecast, target, (to->ticks - to->spare) * TICK_SECONDS);
    if (behind.chance > MIN_DANGER && from->ticks < DANGER_TICKS)
        penalty += behind.chance * danger(race, leg, from, behind.seconds);
    return penalty;
}

static void forecast_for_route(Race *race, const Route *route)
{
    Timetable plan = timetable_empty();
    int ticks = 0;
    for (const Leg *leg = route->legs; leg < route->legs + route->count; leg++) {
        const int target = fuel_map_find(&race->map, leg->target);
        for (int i = 0; i < LEG_BURNS; i++)
            ticks += leg->burns[i].ticks;
        if (target >= 0)
            plan.seconds[target] = ticks * TICK_SECONDS;
    }
    if (race->contested)
        forecast_make(&race->forecast, &race->opponent, &plan);
}

/* The best route through some of the best orders. It has no legs if there is none. */
static Route best_route(Race *race, int first_order, int orders, Rng *rng)
{
    Sequence sequences[FUEL_ORDER_BEST];
    Route best = {0};
    double least = INFINITY;
    const int ranked = fuel_order_rank(&race->map, race->contested ? &race->opponent : NULL,
                                       race->goal.start, race->need, sequences);
    for (int i = 0; i < int_min(orders, ranked); i++) {
        const Sequence *order = &sequences[(first_order + i) % ranked];
        const Timetable plan = fuel_order_timetable(order);
        Vec targets[ROUTE_LEGS];
        Route built;
        for (int k = 0; k < order->count; k++)
            targets[k] = race->map.at[order->targets[k]];
        if (race->contested)
            forecast_make(&race->forecast, &race->opponent, &plan);
        const double cost = fuel_route_build(&race->goal, targets, order->count, rng, &built);
        if (cost < least) {
            least = cost;
            best = built;
        }
    }
    return best;
}

/* Leaves the forecast that goes with the route. */
static double appraise(Race *race, Route *route)
{
    int lacking = race->need;
    for (int i = 0; i < route->count; i++)
        lacking -= fuel_map_find(&race->map, route->legs[i].target) >= 0;
    forecast_for_route(race, route);
    return route_cost(&race->goal, route, false) + SHORTFALL_SECONDS * int_max(0, lacking);
}

static void survey(Race *race, const Duel *duel, int side, Effort effort)
{
    const bool decided = duel_race_decided(duel);
    race->goal = (Goal){duel_space(duel), duel->balls[side].body, fuel_route_aim, judge};
    fuel_map_start(&race->map, duel, race->goal.start.pos);
    race->need =
        int_min(decided ? duel->arena.fuel_count : fuel_map_need(duel, side), effort.horizon);
    race->lead = duel_lead(duel, side);
    race->other = duel->balls[duel_other(side)];
    const bool asleep = duel->tick > 0 && vec_is_zero(race->other.body.vel);
    race->contested = effort.minds_opponent && !decided && !asleep;
    if (race->contested)
        forecast_observe(&race->opponent, &race->map, duel, side);
}

void race_plan(const Duel *duel, int side, Effort effort, Rng *rng, Route *route)
{
    Race race;
    survey(&race, duel, side, effort);
    Route challenger = best_route(&race, effort.first_order, effort.orders, rng);
    forecast_for_route(&race, &challenger);
    route_improve(&race.goal, &challenger, rng, effort.trials);
    const double offered = appraise(&race, &challenger);
    if (offered < appraise(&race, route)) {
        *route = challenger;
        forecast_for_route(&race, route);
    }
    route_improve(&race.goal, route, rng, effort.final_trials);
}
