#include "games/duel/controls.h"

#include "engine/collide.h"
#include "engine/steer.h"
#include "games/duel/ace/evade.h"
#include "games/duel/aim.h"

enum {
    DIAGONAL_TICKS = 12,  /* two taps this close together are one diagonal */
    REPEAT_TICKS = 6,     /* the same tap this soon is the keyboard repeating a held key */
    OLD_TAP_TICKS = 1000, /* ageing stops here, to stay within the schema */
    FLEE_TICKS = 25,      /* between two choices of the way to flee: as often as a person */
};

/* A hunter is a danger if it would pass this near within that time, neither ball steering. */
#define DANGER_DISTANCE 0.1
#define DANGER_SECONDS 1.5

static const Evasion FLIGHT = {16, 0.08, 0.018, 0.07};

/* Cruising and arrival speeds. Arriving faster saves time, and overshoots the next target. */
static const Pace FUEL_PACE = {0.16, 0.05};
static const Pace CHASE_PACE = {0.18, 0.1};
static const Pace SPOT_PACE = {0.18, 0};

static const Vec DIRECTIONS[] = {{0, 1},  {-1, 0}, {0, -1},  {1, 0},
                                 {-1, 1}, {1, 1},  {-1, -1}, {1, -1}};

static const Action ACTIONS[] = {
    {"up", "thrust up", "thrust", ACTION_POSITIONAL, "up w k 8", {"w", "up i 8"}},
    {"left", "thrust left", "thrust", ACTION_POSITIONAL, "left a h 4", {"a", "left j 4"}},
    {"down", "thrust down", "thrust", ACTION_POSITIONAL, "down s j 2", {"s", "down k 2"}},
    {"right", "thrust right", "thrust", ACTION_POSITIONAL, "right d l 6", {"d", "right l 6"}},
    {"up-left", "up and left", NULL, ACTION_POSITIONAL, "y 7 home", {"", "7"}},
    {"up-right", "up and right", NULL, ACTION_POSITIONAL, "u 9 pgup", {"", "9"}},
    {"down-left", "down and left", NULL, ACTION_POSITIONAL, "b 1 end", {"", "1"}},
    {"down-right", "down and right", NULL, ACTION_POSITIONAL, "n 3 pgdn", {"", "3"}},
    {"brake", "brake to a stop", "brake", ACTION_MNEMONIC, "space x 5", {"space x", "n 5"}},
    {"coast", "engine off", NULL, ACTION_MNEMONIC, ". c", {"c", ". b"}},
    {"target", "fetch, chase or flee", "target", ACTION_TARGET, "tab t", {"tab e", "o"}},
    {"guard", "guard on or off", NULL, ACTION_GUARD, "g", {"g", "h"}},
    {0},
};

static const char *const ORDER_NAMES[] = {"coast", "thrust", "brake", "fuel",
                                          "chase", "spot",   "flee",  NULL};

static const Field FIELDS[] = {
    CHOICE_FIELD("order", DuelControls, order, ORDER_NAMES),
    VEC_FIELDS("directions", DuelControls, direction, -8, 8),
    VEC_FIELDS("coordinates", DuelControls, target, 0, 1),
    VEC_FIELDS("directions", DuelControls, diagonal, -8, 8),
    INT_FIELD("last tap", DuelControls, last_tap, DUEL_UP, DUEL_DOWN_RIGHT),
    INT_FIELD("tap age", DuelControls, tap_age, 0, OLD_TAP_TICKS),
    INT_FIELD("held keys", DuelControls, held, 0, 255),
    {0},
};

static const Record SCHEMA[] = {RECORD("helm", FIELDS), {0}};

static void tap_direction(DuelControls *controls, int action)
{
    const Vec tapped = DIRECTIONS[action];
    const bool thrusting = controls->order == ORDER_THRUST;
    const bool again = thrusting && action == controls->last_tap;
    const bool crosswise = action <= DUEL_RIGHT && controls->last_tap <= DUEL_RIGHT &&
                           vec_dot(tapped, DIRECTIONS[controls->last_tap]) == 0;
    if (thrusting && crosswise && controls->tap_age <= DIAGONAL_TICKS) {
        controls->diagonal = vec_add(tapped, DIRECTIONS[controls->last_tap]);
        controls->direction = controls->diagonal;
    } else if (again && controls->tap_age <= REPEAT_TICKS && !vec_is_zero(controls->diagonal)) {
        /* Of two held keys only the later repeats. Its first repeat looks like a tap, but the
         * second shows that both are still down. */
        controls->direction = controls->diagonal;
    } else {
        if (!again || vec_equal(controls->direction, tapped))
            controls->diagonal = vec(0, 0);
        controls->direction = tapped;
    }
    controls->order = ORDER_THRUST;
    controls->last_tap = action;
    controls->tap_age = 0;
}

static void hold_directions(DuelControls *controls, int held, bool pressed)
{
    if (pressed || (controls->order == ORDER_THRUST && held != controls->held)) {
        controls->order = held ? ORDER_THRUST : ORDER_COAST;
        controls->direction = vec(0, 0);
        for (int i = 0; i < COUNT_OF(DIRECTIONS); i++)
            if (held & (1 << i))
                controls->direction = vec_add(controls->direction, DIRECTIONS[i]);
    }
    controls->held = held;
}

static int targeted_fuel(const DuelControls *controls, const Arena *arena)
{
    return controls->order == ORDER_FUEL
               ? collide_any(controls->target, arena->fuel, arena->fuel_count, 0)
               : -1;
}

/* The nearest fuel that lies farther off than the one at `after`, which may be -1. */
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

static void flee(DuelControls *controls, const Duel *duel, int side)
{
    controls->order = ORDER_FLEE;
    controls->direction = evade_wish(duel, side, FLIGHT);
}

/* Fuel from the nearest outwards, and then the other ball if that can be caught. Once the race is
 * decided, the winner goes for the other ball first, and the loser only flees. */
static void next_target(DuelControls *controls, const Duel *duel, int side)
{
    const Arena *arena = &duel->arena;
    const Vec pos = duel->balls[side].body.pos;
    const int lead = duel_lead(duel, side);
    const int current = targeted_fuel(controls, arena);
    const int next = next_fuel(arena, pos, current);
    const bool decided = duel_race_decided(duel);
    if (lead < 0 && decided) {
        flee(controls, duel, side);
    } else if (lead > 0 &&
               (next < 0 || (decided && current < 0 && controls->order != ORDER_CHASE))) {
        controls->order = ORDER_CHASE;
    } else if (arena->fuel_count > 0) {
        controls->order = ORDER_FUEL;
        controls->target = arena->fuel[next < 0 ? next_fuel(arena, pos, -1) : next];
    } else {
        controls->order = ORDER_BRAKE;
    }
}

static bool in_danger(const Duel *duel, int side)
{
    const Body own = duel->balls[side].body;
    const Body other = duel->balls[duel_other(side)].body;
    const Vec ahead = vec_step(own.pos, vec_sub(own.vel, other.vel), DANGER_SECONDS);
    return duel_lead(duel, side) < 0 && collide_path(own.pos, ahead, other.pos, DANGER_DISTANCE);
}

/* An order of the target key gives way to another when it would lead into the hunter. */
static void review_order(DuelControls *controls, const Duel *duel, int side)
{
    const Order order = controls->order;
    const bool outdated = (order == ORDER_CHASE && duel_lead(duel, side) <= 0) ||
                          (order == ORDER_FLEE && duel->tick % FLEE_TICKS == 0);
    if (outdated)
        next_target(controls, duel, side);
    else if (order == ORDER_FUEL && targeted_fuel(controls, &duel->arena) < 0)
        controls->order = ORDER_BRAKE;
    if (controls->order == ORDER_FUEL && in_danger(duel, side))
        flee(controls, duel, side);
}

/* A cell is larger than a fuel, so a click near one means that one. */
static void point_at(DuelControls *controls, const Duel *duel, Vec point)
{
    const double near = 0.04;
    const int fuel = collide_any(point, duel->arena.fuel, duel->arena.fuel_count, near);
    const double edge = 1.5 * BALL_RADIUS;
    controls->order = fuel < 0 ? ORDER_SPOT : ORDER_FUEL;
    controls->target = fuel < 0
                           ? vec(clamp(point.x, edge, 1 - edge), clamp(point.y, edge, 1 - edge))
                           : duel->arena.fuel[fuel];
}

static void press(DuelControls *controls, const Duel *duel, int side, Input input)
{
    if (input.action <= DUEL_DOWN_RIGHT && input.kind == INPUT_TAP)
        tap_direction(controls, input.action);
    else if (input.action <= DUEL_DOWN_RIGHT)
        hold_directions(controls, controls->held | 1 << input.action, true);
    else if (input.action == DUEL_BRAKE)
        controls->order = ORDER_BRAKE;
    else if (input.action == DUEL_COAST)
        controls->order = ORDER_COAST;
    else if (input.action == DUEL_TARGET)
        next_target(controls, duel, side);
}

static void take_input(void *self, const void *state, int seat, Input input)
{
    DuelControls *controls = self;
    if (input.kind == INPUT_TAP || input.kind == INPUT_PRESS)
        press(controls, state, seat, input);
    else if (input.kind == INPUT_RELEASE)
        hold_directions(controls, controls->held & ~(1 << input.action), false);
    else if (input.kind == INPUT_LET_GO)
        hold_directions(controls, 0, false);
    else if (input.kind == INPUT_POINT_DOWN || input.kind == INPUT_POINT_MOVE)
        point_at(controls, state, input.point);
}

Vec duel_controls_wish(const DuelControls *controls, const Duel *duel, int side, Body body,
                       bool aim)
{
    const Space space = duel_space(duel);
    const Body other = duel->balls[duel_other(side)].body;
    switch (controls->order) {
    case ORDER_COAST:
        break;
    case ORDER_THRUST:
        return aim ? aim_assist(duel, side, body, controls->direction) : controls->direction;
    case ORDER_FLEE:
        return controls->direction;
    case ORDER_BRAKE:
        return body_brake(body, DUEL_THRUST);
    case ORDER_FUEL:
        return steer_to(&space, body, controls->target, FUEL_PACE);
    case ORDER_CHASE:
        return steer_to(&space, body, steer_lead(&space, body, other), CHASE_PACE);
    case ORDER_SPOT:
        if (collide_circles(body.pos, controls->target, BALL_RADIUS / 2))
            return body_brake(body, DUEL_THRUST);
        return steer_to(&space, body, controls->target, SPOT_PACE);
    }
    return vec(0, 0);
}

static Command give_command(void *self, const void *state, int seat, bool aim)
{
    DuelControls *controls = self;
    const Duel *duel = state;
    controls->tap_age = int_min(controls->tap_age + 1, OLD_TAP_TICKS);
    review_order(controls, duel, seat);
    return (Command){.thrust =
                         duel_controls_wish(controls, duel, seat, duel->balls[seat].body, aim)};
}

/* A click flies the ball just as the target key does. */
static bool automatic(const void *self)
{
    return ((const DuelControls *)self)->order >= ORDER_FUEL;
}

const Controls DUEL_CONTROLS = {
    .actions = ACTIONS,
    .mouse = "fly to that spot",
    .size = sizeof(DuelControls),
    .schema = SCHEMA,
    .input = take_input,
    .command = give_command,
    .automatic = automatic,
};
