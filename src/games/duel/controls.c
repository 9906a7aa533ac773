#include "games/duel/controls.h"

static const Action ACTIONS[] = {STEERING_ACTIONS, {0}};

static const SchemaLine SCHEMA[] = {SCHEMA_LINE("helm", STEERING_FIELDS), {0}};

Surroundings duel_surroundings(const Duel *duel, int side)
{
    const Body other = duel->balls[duel_other(side)].body;
    return (Surroundings){duel_space(duel),       duel->arena.fuel,
                          duel->arena.fuel_count, FUEL_RADIUS,
                          .speed_factor = 1,      .quarry = other,
                          .prey = {other},        .prey_count = duel_lead(duel, side) > 0};
}

/* Returns the index of the nearest fuel that is farther off than fuel `after`, or -1. With `after`
 * of -1, returns the nearest fuel. */
static int next_fuel(const Arena *arena, Vec pos, int after)
{
    const double beyond = after < 0 ? -1 : vec_distance(pos, arena->fuel[after]);
    double least = INFINITY;
    int next = -1;
    for (int i = 0; i < arena->fuel_count; i++) {
        const double distance = vec_distance(pos, arena->fuel[i]);
        if ((distance > beyond || (distance == beyond && i > after)) && distance < least) {
            least = distance;
            next = i;
        }
    }
    return next;
}

/* Handles the target key, which cycles through the fuel from the nearest outwards, and then the
 * other ball if that can be caught. Once the race is decided, the leader targets the other ball
 * first, and the loser only flees. */
static void next_target(Steering *steering, const Duel *duel, int side)
{
    const Arena *arena = &duel->arena;
    const Vec pos = duel->balls[side].body.pos;
    const int lead = duel_lead(duel, side);
    const Surroundings around = duel_surroundings(duel, side);
    const int current = steering_targeted_fuel(steering, &around);
    const int next = next_fuel(arena, pos, current);
    const bool decided = duel_race_decided(duel);
    if (lead < 0 && decided) {
        steering_flee(steering, &around.space, duel->balls[side].body, around.quarry);
    } else if (lead > 0 &&
               (next < 0 || (decided && current < 0 && steering->order != ORDER_CHASE))) {
        steering->order = ORDER_CHASE;
    } else if (arena->fuel_count > 0) {
        steering->order = ORDER_FUEL;
        steering->target = arena->fuel[next < 0 ? next_fuel(arena, pos, -1) : next];
    } else {
        steering->order = ORDER_BRAKE;
    }
}

/* Replaces an order of the target key when its target is gone, or when the order would lead into
 * the hunter. */
static void review_order(Steering *steering, const Duel *duel, int side, const Surroundings *around)
{
    const Body own = duel->balls[side].body;
    const Order order = steering->order;
    const bool outdated = (order == ORDER_CHASE && duel_lead(duel, side) <= 0) ||
                          (order == ORDER_FLEE && duel->tick % STEERING_FLEE_TICKS == 0);
    if (outdated)
        next_target(steering, duel, side);
    else if (order == ORDER_FUEL && steering_targeted_fuel(steering, around) < 0)
        steering->order = ORDER_BRAKE;
    if (steering->order == ORDER_FUEL && duel_lead(duel, side) < 0 &&
        steering_in_danger(own, around->quarry))
        steering_flee(steering, &around->space, own, around->quarry);
}

static void take_input(void *self, const void *state, int seat, Input input)
{
    const Duel *duel = state;
    const Surroundings around = duel_surroundings(duel, seat);
    if (steering_pressed(input, STEERING_TARGET))
        next_target(self, duel, seat);
    else
        steering_input(self, &around, input);
    steering_find_way(self, &around, duel->balls[seat].body);
}

static Command give_command(void *self, const void *state, int seat, bool aim)
{
    const Duel *duel = state;
    const Surroundings around = duel_surroundings(duel, seat);
    steering_advance(self);
    review_order(self, duel, seat, &around);
    if (duel->tick % STEERING_WAY_TICKS == 0)
        steering_find_way(self, &around, duel->balls[seat].body);
    return (Command){.thrust = steering_wish(self, &around, duel->balls[seat].body, aim)};
}

const Controls DUEL_CONTROLS = {
    .actions = ACTIONS,
    .mouse = "fly to that spot",
    .size = sizeof(Steering),
    .schema = SCHEMA,
    .input = take_input,
    .command = give_command,
    .target_active = steering_target_active,
    .end_target = steering_end_target,
};
