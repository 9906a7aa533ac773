#include "games/duel/fuel_run.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "engine/steer.h"
#include "games/duel/rules.h"

#include <assert.h>

enum { ORDERS_FLOWN = 8 }; /* flying more orders finds a better run, but delays the start */

/* The rough model that ranks the orders in which to take the fuel: each leg is flown at MEAN_SPEED,
 * in world units a second, and a full reversal costs TURN_SECONDS. */
#define MEAN_SPEED 0.12
#define TURN_SECONDS 1.4

#define CRUISE_SPEED 0.25

/* The speeds at which to reach a fuel. Each leg is flown at all of them, because the best depends
 * on the turn that follows. */
static const double ARRIVAL_SPEEDS[] = {0.04, 0.08, 0.13};

typedef struct {
    int fuel[ARENA_FUEL];
    double seconds;
} FuelOrder;

typedef struct {
    const Arena *arena;
    FuelOrder best[ORDERS_FLOWN]; /* the quickest first */
    FuelOrder current;
} Search;

typedef struct {
    Duel duel;
    Vec targets[ARENA_FUEL];
    double arrivals[ARENA_FUEL];
} Flight;

/* Returns a number from 0, for a full reversal, to 1, for going straight on. */
static double straightness(Vec heading, Vec onward)
{
    return (1 + vec_dot(heading, onward)) / 2;
}

static void insert_order(Search *search)
{
    int place = ORDERS_FLOWN - 1;
    for (; place > 0 && search->best[place - 1].seconds > search->current.seconds; place--)
        search->best[place] = search->best[place - 1];
    search->best[place] = search->current;
}

/* Tries every order that begins with the first `depth` fuel of `search->current`. The recursion is
 * no deeper than the number of fuel. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void extend_order(Search *search, int depth, unsigned taken, Vec from, Vec heading,
                         double seconds)
{
    const Arena *arena = search->arena;
    const double min_leg_seconds = 2 * CLAIM_RADIUS / MEAN_SPEED;
    if (seconds + (arena->fuel_count - depth) * min_leg_seconds >=
        search->best[ORDERS_FLOWN - 1].seconds)
        return;
    if (depth == arena->fuel_count) {
        search->current.seconds = seconds;
        insert_order(search);
        return;
    }
    for (int i = 0; i < arena->fuel_count; i++) {
        if (taken >> i & 1)
            continue;
        const Vec leg = vec_sub(arena->fuel[i], from);
        const Vec onward = vec_unit(leg);
        const double turn = depth > 0 ? TURN_SECONDS * (1 - straightness(heading, onward)) : 0;
        search->current.fuel[depth] = i;
        extend_order(search, depth + 1, taken | 1U << i, arena->fuel[i], onward,
                     seconds + vec_length(leg) / MEAN_SPEED + turn);
    }
}

static Vec position(const Duel *duel)
{
    return duel->balls[RED].body.pos;
}

static int checkpoints(const void *state)
{
    return ((const Duel *)state)->balls[RED].fuel;
}

/* Flies to the leg's fuel. Returns false if the ball has not taken it before the tick `limit`.
 * `ghost` may be NULL. */
static bool fly_leg(Flight *flight, int leg, int limit, Ghost *ghost)
{
    Duel *duel = &flight->duel;
    const Space space = duel_space(duel);
    const Vec target = flight->targets[leg];
    while (collide_any(target, duel->arena.fuel, duel->arena.fuel_count, 0) >= 0) {
        const Body body = duel->balls[RED].body;
        if (duel->tick >= limit || duel->ending != ENDING_NONE)
            return false;
        const Vec wish =
            steer_to(&space, body, target, (Pace){CRUISE_SPEED, flight->arrivals[leg]});
        duel_step(duel, (Command[SIDES]){{.thrust = guard_thrust(&space, body, wish)}});
        if (ghost)
            ghost_track(ghost, position(duel), checkpoints(duel));
    }
    return duel->tick < limit;
}

/* Flies the order, keeping after each leg the quickest flight for each speed of arrival. Replaces
 * `best` if a whole flight is quicker. */
static void try_order(const Duel *start, const FuelOrder *order, Flight *best)
{
    Flight kept[2][COUNT_OF(ARRIVAL_SPEEDS)] = {{{*start}}};
    int count = 1;
    for (int leg = 0; leg < ARENA_FUEL; leg++) {
        const Flight *from = kept[leg % 2];
        Flight *to = kept[(leg + 1) % 2];
        int reached = 0;
        for (int speed = 0; speed < COUNT_OF(ARRIVAL_SPEEDS); speed++) {
            int limit = best->duel.tick;
            for (int i = 0; i < count; i++) {
                Flight flight = from[i];
                flight.targets[leg] = start->arena.fuel[order->fuel[leg]];
                flight.arrivals[leg] = ARRIVAL_SPEEDS[speed];
                if (fly_leg(&flight, leg, limit, NULL)) {
                    to[reached] = flight;
                    limit = flight.duel.tick;
                }
            }
            reached += limit < best->duel.tick;
        }
        count = reached;
    }
    for (int i = 0; i < count; i++)
        if (kept[ARENA_FUEL % 2][i].duel.tick < best->duel.tick)
            *best = kept[ARENA_FUEL % 2][i];
}

static void plan(const void *state, Ghost *ghost)
{
    const Duel *duel = state;
    Search search = {&duel->arena};
    Flight best = {.duel.tick = DUEL_SOLO_TICKS};
    assert(duel->solo && duel->generated && duel->arena.fuel_count == ARENA_FUEL);
    for (int i = 0; i < ORDERS_FLOWN; i++)
        search.best[i].seconds = INFINITY;
    extend_order(&search, 0, 0, position(duel), vec(0, 0), 0);
    for (int i = 0; i < ORDERS_FLOWN; i++)
        try_order(duel, &search.best[i], &best);
    best.duel = *duel;
    for (int leg = 0; leg < ARENA_FUEL; leg++)
        fly_leg(&best, leg, DUEL_SOLO_TICKS, ghost);
}

const GameTimeTrial DUEL_FUEL_RUN = {checkpoints, plan};
