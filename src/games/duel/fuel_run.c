#include "games/duel/fuel_run.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "engine/steer.h"
#include "games/duel/rules.h"

#include <assert.h>

enum { ORDERS_FLOWN = 16 }; /* more of them find a better run, and delay the start */

/* The rough model that ranks orders: a leg at a steady speed, and a loss for turning round. */
#define MEAN_SPEED 0.12
#define TURN_SECONDS 1.4

#define CRUISE 0.25
#define TURNING_SPEED 0.04 /* at a fuel where the way turns right round */

/* The speeds at a fuel where the way goes straight on. Each order is flown at all of them. */
static const double PASSING_SPEEDS[] = {0.18, 0.13};

typedef struct {
    int fuel[ARENA_FUEL];
    double seconds;
} FuelOrder;

typedef struct {
    const Arena *arena;
    FuelOrder best[ORDERS_FLOWN]; /* the quickest first */
    FuelOrder present;
} Search;

/* From 0, for turning right round, to 1 for going straight on. */
static double straightness(Vec heading, Vec onward)
{
    return (1 + vec_dot(heading, onward)) / 2;
}

static void keep(Search *search)
{
    int place = ORDERS_FLOWN - 1;
    for (; place > 0 && search->best[place - 1].seconds > search->present.seconds; place--)
        search->best[place] = search->best[place - 1];
    search->best[place] = search->present;
}

/* Tries every way to go on from `depth` fuel. It recurses no deeper than there is fuel. */
static void extend(Search *search, int depth, unsigned taken, Vec from, Vec heading,
                   double seconds) // NOLINT(misc-no-recursion)
{
    const Arena *arena = search->arena;
    const double least_leg = 2 * CLAIM_RADIUS / MEAN_SPEED;
    if (seconds + (arena->fuel_count - depth) * least_leg >= search->best[ORDERS_FLOWN - 1].seconds)
        return;
    if (depth == arena->fuel_count) {
        search->present.seconds = seconds;
        keep(search);
        return;
    }
    for (int i = 0; i < arena->fuel_count; i++) {
        if (taken >> i & 1)
            continue;
        const Vec leg = vec_sub(arena->fuel[i], from);
        const Vec onward = vec_unit(leg);
        const double turn = depth > 0 ? TURN_SECONDS * (1 - straightness(heading, onward)) : 0;
        search->present.fuel[depth] = i;
        extend(search, depth + 1, taken | 1U << i, arena->fuel[i], onward,
               seconds + vec_length(leg) / MEAN_SPEED + turn);
    }
}

/* The first place in the order, from `place` on, whose fuel is still there; or one past the last.
 */
static int next_left(const Arena *layout, const FuelOrder *order, int place, const Arena *now)
{
    while (place < layout->fuel_count &&
           collide_any(layout->fuel[order->fuel[place]], now->fuel, now->fuel_count, 0) < 0)
        place++;
    return place;
}

static Vec wish_for(const Duel *duel, const Arena *layout, const FuelOrder *order, double passing)
{
    const Space space = duel_space(duel);
    const Body body = duel->balls[RED].body;
    const int place = next_left(layout, order, 0, &duel->arena);
    const int after = next_left(layout, order, place + 1, &duel->arena);
    const Vec target = layout->fuel[order->fuel[place]];
    double share = 1;
    if (after < layout->fuel_count)
        share = straightness(vec_unit(vec_sub(target, body.pos)),
                             steer_heading(&space, target, layout->fuel[order->fuel[after]]));
    const double arrival = TURNING_SPEED + (passing - TURNING_SPEED) * share * share;
    return guard_thrust(&space, body, steer_to(&space, body, target, (Pace){CRUISE, arrival}));
}

static Vec position(const void *state)
{
    return ((const Duel *)state)->balls[RED].body.pos;
}

static int checkpoints(const void *state)
{
    return ((const Duel *)state)->balls[RED].fuel;
}

/* Gives up at `most_ticks`. */
static void fly(const Duel *start, const FuelOrder *order, double passing, int most_ticks,
                Ghost *ghost)
{
    Duel duel = *start;
    ghost_start(ghost, position(&duel));
    while (duel.ending == ENDING_NONE && duel.tick < most_ticks) {
        duel_step(&duel,
                  (Command[SIDES]){{.thrust = wish_for(&duel, &start->arena, order, passing)}});
        ghost_track(ghost, position(&duel), checkpoints(&duel));
    }
}

static void plan(const void *state, Ghost *ghost)
{
    const Duel *duel = state;
    Search search = {&duel->arena};
    assert(duel->solo && duel->generated && duel->arena.fuel_count == ARENA_FUEL);
    for (int i = 0; i < ORDERS_FLOWN; i++)
        search.best[i].seconds = INFINITY;
    extend(&search, 0, 0, position(duel), vec(0, 0), 0);
    const int speeds = COUNT_OF(PASSING_SPEEDS);
    int least = DUEL_SOLO_TICKS;
    int best = 0;
    for (int i = 0; i < ORDERS_FLOWN * speeds; i++) {
        fly(duel, &search.best[i / speeds], PASSING_SPEEDS[i % speeds], least, ghost);
        if (ghost->ticks < least && ghost->split_count == ARENA_FUEL) {
            least = ghost->ticks;
            best = i;
        }
    }
    fly(duel, &search.best[best / speeds], PASSING_SPEEDS[best % speeds], least, ghost);
}

const GameTimeTrial DUEL_FUEL_RUN = {position, checkpoints, plan};
