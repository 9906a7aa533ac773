#include "games/duel/ace/race.h"

#include "engine/collide.h"
#include "engine/guard.h"

#include <string.h>

/* Ranking the orders in which to take the fuel, by the rough model. */

/* Assumed for each leg to come: higher prunes more, but may cut a good order. */
#define MIN_LEG_SECONDS 0.6
/* A route's time after annealing, as a share of the rough model's time. */
#define ANNEALED_TIME_SHARE 0.97

typedef struct {
    const FuelMap *map;
    const Forecast *forecast; /* NULL if there is no opponent */
    int need;
    FuelOrder *best;
    int found;
} OrderSearch;

/* The first part of an order, during the search. */
typedef struct {
    FuelOrder order;
    Arrival arrival;
    double seconds;
    unsigned taken;
} PartialOrder;

static PartialOrder append_leg(const OrderSearch *search, PartialOrder partial, Arrival arrival)
{
    partial.arrival = arrival;
    partial.seconds += arrival.seconds;
    partial.order.seconds[partial.order.count] = ANNEALED_TIME_SHARE * partial.seconds;
    partial.order.cost += arrival.seconds;
    if (search->forecast)
        partial.order.cost +=
            forecast_risk(search->forecast, arrival.target, ANNEALED_TIME_SHARE * partial.seconds);
    partial.order.targets[partial.order.count++] = arrival.target;
    partial.taken |= 1U << arrival.target;
    return partial;
}

static void keep_order(OrderSearch *search, const FuelOrder *order)
{
    int place = int_min(search->found, MAX_FUEL_ORDERS - 1);
    search->found = place + 1;
    for (; place > 0 && search->best[place - 1].cost > order->cost; place--)
        search->best[place] = search->best[place - 1];
    search->best[place] = *order;
}

/* Searches depth first from one first leg, and cuts off every order that cannot get among the
 * best. */
static void search_orders(OrderSearch *search, PartialOrder first_leg)
{
    PartialOrder path[ROUTE_LEGS] = {first_leg};
    int next[ROUTE_LEGS] = {0};
    for (int depth = 0; depth >= 0;) {
        const PartialOrder *partial = &path[depth];
        const int left = search->need - 1 - depth;
        const bool hopeless =
            search->found == MAX_FUEL_ORDERS &&
            partial->order.cost + left * MIN_LEG_SECONDS >= search->best[MAX_FUEL_ORDERS - 1].cost;
        if (!hopeless && left == 0)
            keep_order(search, &partial->order);
        if (hopeless || left == 0 || next[depth] == search->map->count) {
            depth--;
            continue;
        }
        const int target = next[depth]++;
        if (!(partial->taken >> target & 1)) {
            path[depth + 1] = append_leg(search, *partial,
                                         fuel_map_next_leg(search->map, partial->arrival, target));
            next[++depth] = 0;
        }
    }
}

static Timetable timetable_of(const FuelOrder *order)
{
    Timetable plan = timetable_empty();
    for (int i = 0; i < order->count; i++)
        plan.seconds[order->targets[i]] = order->seconds[i];
    return plan;
}

/* Ranks the best orders again, each with its own forecast, since the opponent's choices depend on
 * which fuel we take. */
static void rank_again(OrderSearch *search, const Opponent *opponent)
{
    const int count = search->found;
    for (search->found = 0; search->found < count;) {
        FuelOrder order = search->best[search->found];
        const Timetable plan = timetable_of(&order);
        Forecast forecast;
        forecast_make(&forecast, opponent, &plan);
        order.cost = order.seconds[order.count - 1];
        for (int i = 0; i < order.count; i++)
            order.cost += forecast_risk(&forecast, order.targets[i], order.seconds[i]);
        keep_order(search, &order);
    }
}

int fuel_order_rank(const FuelMap *map, const Opponent *opponent, Body body, int need,
                    FuelOrder *best)
{
    Forecast alone;
    OrderSearch search = {map, opponent ? &alone : NULL,
                          int_min(need, int_min(ROUTE_LEGS, map->count)), best};
    if (opponent)
        forecast_make(&alone, opponent, NULL);
    for (int i = 0; search.need > 0 && i < map->count; i++)
        search_orders(&search,
                      append_leg(&search, (PartialOrder){0}, fuel_map_first_leg(map, body, i)));
    if (opponent)
        rank_again(&search, opponent);
    return search.found;
}

/* Turning an order of the fuel into a real route, by a beam search that adds one leg at a time. */

/* The distance from a fuel at which a leg ends: a little inside touching, to allow for rounding. */
#define FUEL_REACH (BALL_RADIUS + FUEL_RADIUS - 0.00002)

enum {
    BEAM_WIDTH = 5,    /* the partial routes that are kept after each leg */
    BEAM_SAMPLES = 36, /* the guesses at the next leg, for each partial route */
    /* One guess in this many is random and not a cubic, and so can find a way round mines. */
    RANDOM_EVERY = 6,
};

/* The penalty for each unit of distance by which the ball could not stop. */
#define OVERSHOOT_SECONDS 15.0

typedef struct {
    Route route;
    RoutePoint at;
    double estimated_cost;
} PartialRoute;

typedef struct {
    const RouteGoal *goal;
    const Vec *targets;
    int count;
    Rng *rng;
} BeamSearch;

/* The `aim` of a goal whose targets are fuel. */
static bool aim_at_fuel(const RouteGoal *goal, RouteLeg *leg, RoutePoint *at)
{
    const double ticks = burn_ticks_to(&goal->space, at->body, leg->target, FUEL_REACH);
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

/* Adds a partial route to the beam, which is sorted by estimated cost. Of two routes that arrive at
 * much the same velocity, only the cheaper is kept. */
static void add_to_beam(PartialRoute *beam, int *count, const PartialRoute *candidate)
{
    const double alike = 0.03;
    int place = 0;
    while (place < *count &&
           !collide_circles(beam[place].at.body.vel, candidate->at.body.vel, alike))
        place++;
    if (place == BEAM_WIDTH)
        place--;
    if (place < *count && beam[place].estimated_cost <= candidate->estimated_cost)
        return;
    *count = int_max(*count, place + 1);
    for (; place > 0 && beam[place - 1].estimated_cost > candidate->estimated_cost; place--)
        beam[place] = beam[place - 1];
    beam[place] = *candidate;
}

static void extend_route(const BeamSearch *search, const PartialRoute *parent, int samples,
                         PartialRoute *beam, int *count)
{
    const RouteGoal *goal = search->goal;
    const Space *space = &goal->space;
    const Body from = parent->at.body;
    const int index = parent->route.count;
    const bool last = index + 1 == search->count;
    const Vec target = search->targets[index];
    const Vec next = last ? target : search->targets[index + 1];
    const Vec onward = vec_unit(vec_sub(next, target));
    const Burn direct = burn_towards(
        from, target, (int)lesser(burn_ticks_to(space, from, target, FUEL_REACH), BURN_MAX_TICKS));
    PartialRoute child = *parent;
    RouteLeg *leg = &child.route.legs[child.route.count++];
    *leg = (RouteLeg){.target = target};
    for (int sample = 0; sample < samples; sample++) {
        if (sample % RANDOM_EVERY)
            leg_guess_cubic(leg, from, onward, space->thrust, search->rng);
        else if (sample > 0)
            leg_guess_random(leg, direct, search->rng);
        child.at = parent->at;
        if (!route_fly_leg(goal, leg, index, true, &child.at))
            continue;
        child.estimated_cost = route_point_cost(&child.at);
        if (!last)
            child.estimated_cost +=
                burn_ticks_to(space, child.at.body, next, FUEL_REACH) * TICK_SECONDS;
        if ((*count == BEAM_WIDTH && child.estimated_cost >= beam[BEAM_WIDTH - 1].estimated_cost) ||
            !route_leg_is_clear(goal, leg, from))
            continue;
        if (!last) /* most arrivals that are too fast to stop have no next leg */
            child.estimated_cost +=
                OVERSHOOT_SECONDS * greater(0, -guard_clearance(space, child.at.body));
        if (!last || route_find_way_out(goal, &child.route, child.at.body))
            add_to_beam(beam, count, &child);
    }
}

/* Builds a route through the targets, in order. Returns the route's cost, or INFINITY if no route
 * is found. */
static double build_route(const RouteGoal *goal, const Vec *targets, int count, Rng *rng,
                          Route *route)
{
    const BeamSearch search = {goal, targets, count, rng};
    PartialRoute beam[BEAM_WIDTH] = {{.at.body = goal->start}};
    int width = 1;
    for (int leg = 0; leg < count; leg++) {
        const int samples = BEAM_SAMPLES * BEAM_WIDTH / width;
        PartialRoute children[BEAM_WIDTH];
        int child_count = 0;
        for (int i = 0; i < width; i++)
            extend_route(&search, &beam[i], samples, children, &child_count);
        for (int i = 0; i < width && child_count < 2; i++) /* a hard leg gets more tries */
            extend_route(&search, &beam[i], 2 * samples, children, &child_count);
        if (child_count < 1)
            return INFINITY;
        width = child_count;
        memcpy(beam, children, (size_t)width * sizeof *beam);
    }
    *route = beam[0].route;
    return beam[0].estimated_cost;
}

/* Scoring routes against the opponent, and choosing between them. */

enum {
    DANGER_TICKS = 220, /* how far ahead the risk of meeting the opponent is considered */
    DANGER_STEP_TICKS = 7,
    SPENT_LEG_TICKS = 15, /* a fuel is often touched a little before its leg is over */
};

#define SHORTFALL_SECONDS 1000.0 /* the penalty for each needed fuel that a route lacks */
#define DANGER_SECONDS 35.0 /* the penalty for flying right through where the opponent can be */
/* A smaller chance of being behind is not worth computing the danger. */
#define MIN_DANGER_CHANCE 0.05

typedef struct {
    RouteGoal goal; /* the first member, so that the callbacks can cast the goal to a Race */
    FuelMap map;
    int need, lead;
    bool contested; /* the opponent is in the race; only then are `opponent` and `forecast` set */
    Ball other;
    Opponent opponent;
    Forecast forecast; /* the forecast for the order or the route that is being scored */
} Race;

/* Returns the penalty for the leg's passing through where the opponent can be, from `since` seconds
 * on. The deeper and the sooner, the larger the penalty. */
static double danger_penalty(const Race *race, const RouteLeg *leg, const RoutePoint *from,
                             double since)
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

/* Returns the chance that the opponent has more fuel while we fly that leg, and the time from which
 * it has. */
static Gain falling_behind(const Race *race, int leg)
{
    const int spare = race->lead + leg;
    if (spare < 0 || spare >= ROUTE_LEGS)
        return (Gain){.chance = spare < 0};
    const Gain gain = race->forecast.gains[spare];
    /* The opponent may be quicker than expected. */
    return (Gain){gain.chance, 0.85 * gain.seconds - 0.1};
}

static double leg_penalty(const RouteGoal *goal, const RouteLeg *leg, int index,
                          const RoutePoint *from, const RoutePoint *to)
{
    const Race *race = (const Race *)goal;
    const int target = fuel_map_find(&race->map, leg->target);
    if (target < 0)
        return index == 0 && to->ticks < SPENT_LEG_TICKS ? 0 : SHORTFALL_SECONDS;
    if (!race->contested)
        return 0;
    const Gain behind = falling_behind(race, index);
    double penalty = forecast_risk(&race->forecast, target, (to->ticks - to->spare) * TICK_SECONDS);
    if (behind.chance > MIN_DANGER_CHANCE && from->ticks < DANGER_TICKS)
        penalty += behind.chance * danger_penalty(race, leg, from, behind.seconds);
    return penalty;
}

static void forecast_for_route(Race *race, const Route *route)
{
    Timetable plan = timetable_empty();
    int ticks = 0;
    for (const RouteLeg *leg = route->legs; leg < route->legs + route->count; leg++) {
        const int target = fuel_map_find(&race->map, leg->target);
        for (int i = 0; i < LEG_BURNS; i++)
            ticks += leg->burns[i].ticks;
        if (target >= 0)
            plan.seconds[target] = ticks * TICK_SECONDS;
    }
    if (race->contested)
        forecast_make(&race->forecast, &race->opponent, &plan);
}

/* Returns the best route through `orders` of the ranked orders, starting at `first_order`. The
 * route has no legs if none is found. */
static Route best_route(Race *race, int first_order, int orders, Rng *rng)
{
    FuelOrder ranked_orders[MAX_FUEL_ORDERS];
    Route best = {0};
    double least = INFINITY;
    const int ranked = fuel_order_rank(&race->map, race->contested ? &race->opponent : NULL,
                                       race->goal.start, race->need, ranked_orders);
    for (int i = 0; i < int_min(orders, ranked); i++) {
        const FuelOrder *order = &ranked_orders[(first_order + i) % ranked];
        const Timetable plan = timetable_of(order);
        Vec targets[ROUTE_LEGS] = {0};
        Route built;
        for (int k = 0; k < order->count; k++)
            targets[k] = race->map.at[order->targets[k]];
        if (race->contested)
            forecast_make(&race->forecast, &race->opponent, &plan);
        const double cost = build_route(&race->goal, targets, order->count, rng, &built);
        if (cost < least) {
            least = cost;
            best = built;
        }
    }
    return best;
}

/* Returns the route's cost with all penalties, and leaves the route's forecast in
 * race->forecast. */
static double full_cost(Race *race, Route *route)
{
    int lacking = race->need;
    for (int i = 0; i < route->count; i++)
        lacking -= fuel_map_find(&race->map, route->legs[i].target) >= 0;
    forecast_for_route(race, route);
    return route_cost(&race->goal, route, false) + SHORTFALL_SECONDS * int_max(0, lacking);
}

static void start_race(Race *race, const Duel *duel, int side, PlanEffort effort)
{
    const bool decided = duel_race_decided(duel);
    race->goal = (RouteGoal){duel_space(duel), duel->balls[side].body, aim_at_fuel, leg_penalty};
    fuel_map_start(&race->map, duel, race->goal.start.pos);
    race->need =
        int_min(decided ? duel->arena.fuel_count : fuel_needed_to_win(duel, side), effort.horizon);
    race->lead = duel_lead(duel, side);
    race->other = duel->balls[duel_other(side)];
    const bool opponent_idle = duel->tick > 0 && vec_is_zero(race->other.body.vel);
    race->contested = effort.considers_opponent && !decided && !opponent_idle;
    if (race->contested)
        forecast_observe(&race->opponent, &race->map, duel, side);
}

void race_plan(const Duel *duel, int side, PlanEffort effort, Rng *rng, Route *route)
{
    Race race;
    start_race(&race, duel, side, effort);
    Route candidate = best_route(&race, effort.first_order, effort.orders, rng);
    forecast_for_route(&race, &candidate);
    route_improve(&race.goal, &candidate, rng, effort.trials);
    const double candidate_cost = full_cost(&race, &candidate);
    if (candidate_cost < full_cost(&race, route)) {
        *route = candidate;
        forecast_for_route(&race, route);
    }
    route_improve(&race.goal, route, rng, effort.final_trials);
}

/* How nearly equal the two balls must be for a dead heat. The limits are narrow, since reacting to
 * a chance likeness throws a good route away. */
#define DEAD_HEAT_DISTANCE 0.006
#define DEAD_HEAT_SPEED 0.003
#define DEAD_HEAT_TICKS 1.5

/* The times from the fuel within which ace lunges, or brakes. Braking begins while there is still
 * time to dodge, and ends at MIN_BRAKING_SPEED, well above a stop. */
enum { LUNGE_TICKS = 250, BRAKING_TICKS = 170 };
#define MIN_BRAKING_SPEED 0.06

static bool plan_lunge_or_brake(const RouteGoal *goal, Body other, Vec fuel, Route *route)
{
    const Space *space = &goal->space;
    const Body own = goal->start;
    const double ticks = burn_ticks_to(space, own, fuel, FUEL_REACH);
    Route lunge = {.legs = {{fuel}}, .count = 1};
    if (ticks > LUNGE_TICKS ||
        fabs(burn_ticks_to(space, other, fuel, FUEL_REACH) - ticks) > DEAD_HEAT_TICKS)
        return false;
    if (route_cost(goal, &lunge, true) < INFINITY) {
        *route = lunge;
        return true;
    }
    const Vec brake = vec_unit(vec_scale(own.vel, -1));
    if (ticks > BRAKING_TICKS || vec_length(own.vel) < MIN_BRAKING_SPEED ||
        !burn_is_clear(space, own, burn_towards(own, fuel, (int)ticks)) ||
        !guard_accepts(space, own, brake))
        return false;
    *route = (Route){.way_out = {brake, 1}};
    return true;
}

bool dead_heat_plan(const Duel *duel, int side, Route *route)
{
    const RouteGoal goal = {duel_space(duel), duel->balls[side].body, aim_at_fuel};
    const Body other = duel->balls[duel_other(side)].body;
    if (fabs(vec_length(goal.start.vel) - vec_length(other.vel)) > DEAD_HEAT_SPEED)
        return false;
    for (int i = 0; i < duel->arena.fuel_count; i++) {
        const Vec fuel = duel->arena.fuel[i];
        const double gap = vec_distance(other.pos, fuel) - vec_distance(goal.start.pos, fuel);
        if (fabs(gap) <= DEAD_HEAT_DISTANCE && plan_lunge_or_brake(&goal, other, fuel, route))
            return true;
    }
    return false;
}
