#include "games/asteroids/stick.h"

#include "games/asteroids/field.h"

enum {
    TAP_DEGREES = 15,
    MOST_DEGREES = 180,
    TAP_THRUST_TICKS = 10,
    MOST_THRUST_TICKS = 40,
    TAP_FIRE_TICKS = 2 * SHIP_RELOAD_TICKS + 2, /* three shots */
    REPEAT_TICKS = 6, /* the same tap this soon is the keyboard repeating a held key */
};

static const Action ACTIONS[] = {
    {"left", "turn left", "turn", ACTION_POSITIONAL, {"left a h 4"}},
    {"right", "turn right", "turn", ACTION_POSITIONAL, {"right d l 6"}},
    {"forward", "thrust forwards", "thrust", ACTION_POSITIONAL, {"up w k 8"}},
    {"back", "thrust backwards", "thrust", ACTION_POSITIONAL, {"down s j 2"}},
    {"fire", "fire", "fire", ACTION_MNEMONIC, {"space x 5"}},
    {"autofire", "keep firing, or stop", "auto", ACTION_MNEMONIC, {"tab t"}},
    {0},
};

static const Field FIELDS[] = {
    REAL_FIELD("turn", Stick, turn, -MOST_DEGREES, MOST_DEGREES),
    INT_FIELD("thrust", Stick, thrust_ticks, -MOST_THRUST_TICKS, MOST_THRUST_TICKS),
    INT_FIELD("fire", Stick, fire_ticks, 0, TAP_FIRE_TICKS),
    SWITCH_FIELD("autofire", Stick, autofire),
    INT_FIELD("held keys", Stick, held, 0, 255),
    INT_FIELD("last tap", Stick, last_tap, STICK_LEFT, STICK_AUTOFIRE),
    INT_FIELD("tap age", Stick, tap_age, 0, REPEAT_TICKS + 1),
    {0},
};

static const Record SCHEMA[] = {RECORD("stick", FIELDS), {0}};

/* Taps one way add up, and a tap the other way starts afresh. The repeats of a held key only top
 * it up, so that the ship stops soon after the key is let go. */
static double add_tap(double pending, double tap, double most, bool repeat)
{
    if (pending * tap <= 0)
        return tap;
    if (repeat)
        return fabs(pending) > fabs(tap) ? pending : tap;
    return clamp(pending + tap, -most, most);
}

static void tap(Stick *stick, int action)
{
    const bool repeat = action == stick->last_tap && stick->tap_age <= REPEAT_TICKS;
    const int sign = action == STICK_LEFT || action == STICK_FORWARD ? 1 : -1;
    if (action == STICK_LEFT || action == STICK_RIGHT)
        stick->turn = add_tap(stick->turn, sign * TAP_DEGREES, MOST_DEGREES, repeat);
    else if (action == STICK_FORWARD || action == STICK_BACK)
        stick->thrust_ticks =
            (int)add_tap(stick->thrust_ticks, sign * TAP_THRUST_TICKS, MOST_THRUST_TICKS, repeat);
    else if (action == STICK_FIRE)
        stick->fire_ticks = TAP_FIRE_TICKS;
    else
        stick->autofire = !stick->autofire;
    stick->last_tap = action;
    stick->tap_age = 0;
}

static void take_input(void *controls, const void *state, int seat, Input input)
{
    Stick *stick = controls;
    (void)state, (void)seat;
    if (input.kind == INPUT_TAP || (input.kind == INPUT_PRESS && input.action == STICK_AUTOFIRE))
        tap(stick, input.action);
    else if (input.kind == INPUT_PRESS)
        stick->held |= 1 << input.action;
    else if (input.kind == INPUT_RELEASE)
        stick->held &= ~(1 << input.action);
    else if (input.kind == INPUT_LET_GO)
        stick->held = 0;
    if (input.kind == INPUT_PRESS && input.action == STICK_FIRE) /* however short the press */
        stick->fire_ticks = SHIP_RELOAD_TICKS;
}

static int held(const Stick *stick, StickAction action)
{
    return stick->held >> action & 1;
}

static Command give_command(void *controls, const void *state, int seat, bool aim)
{
    Stick *stick = controls;
    const double per_tick = SHIP_TURN_RATE * TICK_SECONDS;
    const double turn = clamp(stick->turn, -per_tick, per_tick);
    const int thrust = int_clamp(stick->thrust_ticks, -1, 1);
    const bool fire = stick->fire_ticks > 0 || stick->autofire || held(stick, STICK_FIRE);
    (void)state, (void)seat, (void)aim;
    stick->turn -= turn;
    stick->thrust_ticks -= thrust;
    stick->fire_ticks -= stick->fire_ticks > 0;
    stick->tap_age += stick->tap_age <= REPEAT_TICKS;
    return (Command){
        .thrust.y = thrust + held(stick, STICK_FORWARD) - held(stick, STICK_BACK),
        .turn = clamp(turn / per_tick + held(stick, STICK_LEFT) - held(stick, STICK_RIGHT), -1, 1),
        .buttons = fire ? BUTTON_FIRE : 0,
    };
}

const Controls STICK_CONTROLS = {
    .actions = ACTIONS,
    .size = sizeof(Stick),
    .schema = SCHEMA,
    .input = take_input,
    .command = give_command,
};
