#include "games/duel/helm.h"

#include "engine/collide.h"
#include "engine/steer.h"
#include "games/duel/aim.h"

enum {
    CHORD_TICKS = 12, /* two taps this close together are one diagonal */
    REPEAT_TICKS = 6, /* the same tap this soon is the keyboard repeating a held key */
    OLD_TAP_TICKS = 1000,
};

static const Pace FUEL_PACE = {0.16, 0.05};
static const Pace CHASE_PACE = {0.18, 0.1};
static const Pace SPOT_PACE = {0.18, 0};

static const Vec DIRECTIONS[] = {{0, 1},  {-1, 0}, {0, -1},  {1, 0},
                                 {-1, 1}, {1, 1},  {-1, -1}, {1, -1}};

static const Action ACTIONS[] = {
    {"up", "thrust up", "thrust", ACTION_POSITIONAL, {"up w k 8", "w", "up i 8"}},
    {"left", "thrust left", "thrust", ACTION_POSITIONAL, {"left a h 4", "a", "left j 4"}},
    {"down", "thrust down", "thrust", ACTION_POSITIONAL, {"down s j 2", "s", "down k 2"}},
    {"right", "thrust right", "thrust", ACTION_POSITIONAL, {"right d l 6", "d", "right l 6"}},
    {"up-left", "up and left", NULL, ACTION_POSITIONAL, {"y 7 home", "", "7"}},
    {"up-right", "up and right", NULL, ACTION_POSITIONAL, {"u 9 pgup", "", "9"}},
    {"down-left", "down and left", NULL, ACTION_POSITIONAL, {"b 1 end", "", "1"}},
    {"down-right", "down and right", NULL, ACTION_POSITIONAL, {"n 3 pgdn", "", "3"}},
    {"brake", "brake to a stop", "brake", ACTION_MNEMONIC, {"space x 5", "space x", "n 5"}},
    {"coast", "engine off", NULL, ACTION_MNEMONIC, {". c", "c", ". b"}},
    {"target", "fly to the next target", "target", ACTION_MNEMONIC, {"tab t", "tab e", "o"}},
    {"guard", "guard on or off", NULL, ACTION_GUARD, {"g", "g", "h"}},
    {0},
};

static const char *const ORDER_NAMES[] = {"coast", "thrust", "brake", "fuel",
                                          "chase", "spot",   NULL};

static const Field FIELDS[] = {
    CHOICE_FIELD("order", Helm, order, ORDER_NAMES),
    VEC_FIELDS("directions", Helm, direction, -8, 8),
    VEC_FIELDS("coordinates", Helm, target, 0, 1),
    VEC_FIELDS("directions", Helm, chord, -8, 8),
    INT_FIELD("last tap", Helm, last_tap, HELM_UP, HELM_DOWN_RIGHT),
    INT_FIELD("tap age", Helm, tap_age, 0, OLD_TAP_TICKS),
    INT_FIELD("held keys", Helm, held, 0, 255),
    {0},
};

static const Record SCHEMA[] = {RECORD("helm", FIELDS), {0}};

static void tap_direction(Helm *helm, int action)
{
    const Vec tapped = DIRECTIONS[action];
    const bool thrusting = helm->order == ORDER_THRUST;
    const bool again = thrusting && action == helm->last_tap;
    const bool crosswise = action <= HELM_RIGHT && helm->last_tap <= HELM_RIGHT &&
                           vec_dot(tapped, DIRECTIONS[helm->last_tap]) == 0;
    if (thrusting && crosswise && helm->tap_age <= CHORD_TICKS) {
        helm->chord = vec_add(tapped, DIRECTIONS[helm->last_tap]);
        helm->direction = helm->chord;
    } else if (again && helm->tap_age <= REPEAT_TICKS && !vec_is_zero(helm->chord)) {
        /* Of two held keys only the later repeats. Its first repeat looks like a tap, but the
         * second shows that both are still down. */
        helm->direction = helm->chord;
    } else {
        if (!again || vec_equal(helm->direction, tapped))
            helm->chord = vec(0, 0);
        helm->direction = tapped;
    }
    helm->order = ORDER_THRUST;
    helm->last_tap = action;
    helm->tap_age = 0;
}

static void hold_directions(Helm *helm, int held, bool pressed)
{
    if (pressed || (helm->order == ORDER_THRUST && held != helm->held)) {
        helm->order = held ? ORDER_THRUST : ORDER_COAST;
        helm->direction = vec(0, 0);
        for (int i = 0; i < COUNT_OF(DIRECTIONS); i++)
            if (held & (1 << i))
                helm->direction = vec_add(helm->direction, DIRECTIONS[i]);
    }
    helm->held = held;
}

static int targeted_fuel(const Helm *helm, const Arena *arena)
{
    return helm->order == ORDER_FUEL ? collide_any(helm->target, arena->fuel, arena->fuel_count, 0)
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

/* Fuel from the nearest outwards, then the opponent; the opponent first once the race is won. */
static void next_target(Helm *helm, const Duel *duel, int side)
{
    const Arena *arena = &duel->arena;
    const int current = targeted_fuel(helm, arena);
    const bool hunting = duel_race_decided(duel) && duel_lead(duel, side) > 0;
    const int next = next_fuel(arena, duel->balls[side].body.pos, current);
    if (next < 0 || (hunting && current < 0 && helm->order != ORDER_CHASE)) {
        helm->order = ORDER_CHASE;
    } else {
        helm->order = ORDER_FUEL;
        helm->target = arena->fuel[next];
    }
}

/* A cell is larger than a fuel, so a click near one means that one. */
static void point_at(Helm *helm, const Duel *duel, Vec point)
{
    const double near = 0.04;
    const int fuel = collide_any(point, duel->arena.fuel, duel->arena.fuel_count, near);
    const double edge = 1.5 * BALL_RADIUS;
    helm->order = fuel < 0 ? ORDER_SPOT : ORDER_FUEL;
    helm->target = fuel < 0 ? vec(clamp(point.x, edge, 1 - edge), clamp(point.y, edge, 1 - edge))
                            : duel->arena.fuel[fuel];
}

static void press(Helm *helm, const Duel *duel, int side, Input input)
{
    if (input.action <= HELM_DOWN_RIGHT && input.kind == INPUT_TAP)
        tap_direction(helm, input.action);
    else if (input.action <= HELM_DOWN_RIGHT)
        hold_directions(helm, helm->held | 1 << input.action, true);
    else if (input.action == HELM_BRAKE)
        helm->order = ORDER_BRAKE;
    else if (input.action == HELM_COAST)
        helm->order = ORDER_COAST;
    else if (input.action == HELM_TARGET)
        next_target(helm, duel, side);
}

static void take_input(void *controls, const void *state, int seat, Input input)
{
    Helm *helm = controls;
    if (input.kind == INPUT_TAP || input.kind == INPUT_PRESS)
        press(helm, state, seat, input);
    else if (input.kind == INPUT_RELEASE)
        hold_directions(helm, helm->held & ~(1 << input.action), false);
    else if (input.kind == INPUT_LET_GO)
        hold_directions(helm, 0, false);
    else if (input.kind == INPUT_POINT_DOWN || input.kind == INPUT_POINT_MOVE)
        point_at(helm, state, input.point);
}

Vec helm_wish(const Helm *helm, const Duel *duel, int side, Body body, bool aim)
{
    const Space space = duel_space(duel);
    const Body other = duel->balls[duel_other(side)].body;
    switch (helm->order) {
    case ORDER_COAST:
        break;
    case ORDER_THRUST:
        return aim ? aim_assist(duel, side, body, helm->direction) : helm->direction;
    case ORDER_BRAKE:
        return body_brake(body, DUEL_THRUST);
    case ORDER_FUEL:
        return steer_to(&space, body, helm->target, FUEL_PACE);
    case ORDER_CHASE:
        return steer_to(&space, body, steer_lead(&space, body, other), CHASE_PACE);
    case ORDER_SPOT:
        if (collide_circles(body.pos, helm->target, BALL_RADIUS / 2))
            return body_brake(body, DUEL_THRUST);
        return steer_to(&space, body, helm->target, SPOT_PACE);
    }
    return vec(0, 0);
}

static Command give_command(void *controls, const void *state, int seat, bool aim)
{
    Helm *helm = controls;
    const Duel *duel = state;
    helm->tap_age = int_min(helm->tap_age + 1, OLD_TAP_TICKS);
    if (helm->order == ORDER_FUEL && targeted_fuel(helm, &duel->arena) < 0)
        helm->order = ORDER_BRAKE;
    return (Command){.thrust = helm_wish(helm, duel, seat, duel->balls[seat].body, aim)};
}

const Controls HELM_CONTROLS = {
    .actions = ACTIONS,
    .mouse = "fly to that spot",
    .size = sizeof(Helm),
    .schema = SCHEMA,
    .input = take_input,
    .command = give_command,
};
