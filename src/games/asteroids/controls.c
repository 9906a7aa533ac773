#include "games/asteroids/controls.h"

#include "games/asteroids/state.h"

enum {
    TAP_DEGREES = 15,      /* smaller aims more finely, and takes more taps to turn round */
    MOST_DEGREES = 180,    /* that taps can queue up; any more would be the long way round */
    TAP_THRUST_TICKS = 10, /* a tap adds 0.09 to the speed */
    MOST_THRUST_TICKS = 40,
    TAP_FIRE_TICKS = 2 * SHIP_RELOAD_TICKS + 2, /* three shots */
    REPEAT_TICKS = 6, /* the same tap this soon is the keyboard repeating a held key */
};

static const Action ACTIONS[] = {
    {"left", "turn left", "turn", ACTION_POSITIONAL, "left a h 4"},
    {"right", "turn right", "turn", ACTION_POSITIONAL, "right d l 6"},
    {"forward", "thrust forwards", "thrust", ACTION_POSITIONAL, "up w k 8"},
    {"back", "thrust backwards", "thrust", ACTION_POSITIONAL, "down s j 2"},
    {"fire", "fire", "fire", ACTION_MNEMONIC, "space x 5"},
    {"autofire", "keep firing, or stop", "auto", ACTION_MNEMONIC, "tab t"},
    {0},
};

static const Field FIELDS[] = {
    REAL_FIELD("turn", AsteroidsControls, turn, -MOST_DEGREES, MOST_DEGREES),
    INT_FIELD("thrust", AsteroidsControls, thrust_ticks, -MOST_THRUST_TICKS, MOST_THRUST_TICKS),
    INT_FIELD("fire", AsteroidsControls, fire_ticks, 0, TAP_FIRE_TICKS),
    SWITCH_FIELD("autofire", AsteroidsControls, autofire),
    INT_FIELD("held keys", AsteroidsControls, held, 0, 255),
    INT_FIELD("last tap", AsteroidsControls, last_tap, ASTEROIDS_LEFT, ASTEROIDS_AUTOFIRE),
    INT_FIELD("tap age", AsteroidsControls, tap_age, 0, REPEAT_TICKS + 1),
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

static void tap(AsteroidsControls *controls, int action)
{
    const bool repeat = action == controls->last_tap && controls->tap_age <= REPEAT_TICKS;
    const int sign = action == ASTEROIDS_LEFT || action == ASTEROIDS_FORWARD ? 1 : -1;
    if (action == ASTEROIDS_LEFT || action == ASTEROIDS_RIGHT)
        controls->turn = add_tap(controls->turn, sign * TAP_DEGREES, MOST_DEGREES, repeat);
    else if (action == ASTEROIDS_FORWARD || action == ASTEROIDS_BACK)
        controls->thrust_ticks = (int)add_tap(controls->thrust_ticks, sign * TAP_THRUST_TICKS,
                                              MOST_THRUST_TICKS, repeat);
    else if (action == ASTEROIDS_FIRE)
        controls->fire_ticks = TAP_FIRE_TICKS;
    else
        controls->autofire = !controls->autofire;
    controls->last_tap = action;
    controls->tap_age = 0;
}

static void take_input(void *self, const void *state, int seat, Input input)
{
    AsteroidsControls *controls = self;
    (void)state, (void)seat;
    if (input.kind == INPUT_TAP ||
        (input.kind == INPUT_PRESS && input.action == ASTEROIDS_AUTOFIRE))
        tap(controls, input.action);
    else if (input.kind == INPUT_PRESS)
        controls->held |= 1 << input.action;
    else if (input.kind == INPUT_RELEASE)
        controls->held &= ~(1 << input.action);
    else if (input.kind == INPUT_LET_GO)
        controls->held = 0;
    if (input.kind == INPUT_PRESS && input.action == ASTEROIDS_FIRE) /* however short the press */
        controls->fire_ticks = SHIP_RELOAD_TICKS;
}

static int held(const AsteroidsControls *controls, AsteroidsAction action)
{
    return controls->held >> action & 1;
}

static Command give_command(void *self, const void *state, int seat, bool aim)
{
    AsteroidsControls *controls = self;
    const double per_tick = SHIP_TURN_RATE * TICK_SECONDS;
    const double turn = clamp(controls->turn, -per_tick, per_tick);
    const int thrust = int_clamp(controls->thrust_ticks, -1, 1);
    const bool fire =
        controls->fire_ticks > 0 || controls->autofire || held(controls, ASTEROIDS_FIRE);
    (void)state, (void)seat, (void)aim;
    controls->turn -= turn;
    controls->thrust_ticks -= thrust;
    controls->fire_ticks -= controls->fire_ticks > 0;
    controls->tap_age += controls->tap_age <= REPEAT_TICKS;
    return (Command){
        .thrust.y = thrust + held(controls, ASTEROIDS_FORWARD) - held(controls, ASTEROIDS_BACK),
        .turn = clamp(turn / per_tick + held(controls, ASTEROIDS_LEFT) -
                          held(controls, ASTEROIDS_RIGHT),
                      -1, 1),
        .buttons = fire ? BUTTON_FIRE : 0,
    };
}

const Controls ASTEROIDS_CONTROLS = {
    .actions = ACTIONS,
    .size = sizeof(AsteroidsControls),
    .schema = SCHEMA,
    .input = take_input,
    .command = give_command,
};
