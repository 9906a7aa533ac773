#include "games/bounce/controls.h"

#include "engine/angle.h"
#include "games/bounce/rules.h"

#include <string.h>

enum { FULL_TURN = 360 };

/* The pointer's distance from the ball that means full power. */
#define FULL_POWER_DISTANCE 0.7

static const Shot DEFAULT_SHOT = {60, 50};

static const Action ACTIONS[] = {
    {"left", "aim anticlockwise", "aim", ACTION_REPEATING, "left a h"},
    {"right", "aim clockwise", "aim", ACTION_REPEATING, "right d l"},
    {"harder", "more power", "power", ACTION_REPEATING, "up w k"},
    {"softer", "less power", "power", ACTION_REPEATING, "down s j"},
    {"throw", "throw", "throw", ACTION_MNEMONIC, "space t"},
    {"restart", "start again", "restart", ACTION_MNEMONIC, "x"},
    {"previous", "previous level", "level", ACTION_MNEMONIC, "b pgup"},
    {"next", "next level", "level", ACTION_MNEMONIC, "n pgdn"},
    {"less-gravity", "less gravity", "gravity", ACTION_REPEATING, "y 1"},
    {"more-gravity", "more gravity", "gravity", ACTION_REPEATING, "u 2"},
    {"less-bounce", "less bounce", "bounce", ACTION_REPEATING, "i 3"},
    {"more-bounce", "more bounce", "bounce", ACTION_REPEATING, "o 4"},
    {"less-friction", "less friction", "friction", ACTION_REPEATING, "c 5"},
    {"more-friction", "more friction", "friction", ACTION_REPEATING, "e 6"},
    {0},
};

static const int BUTTONS[] = {
    [BOUNCE_ACTION_RESTART] = BOUNCE_RESTART,
    [BOUNCE_ACTION_PREVIOUS] = BOUNCE_PREVIOUS,
    [BOUNCE_ACTION_NEXT] = BOUNCE_NEXT,
    [BOUNCE_ACTION_LESS_GRAVITY] = BOUNCE_LESS_GRAVITY,
    [BOUNCE_ACTION_MORE_GRAVITY] = BOUNCE_MORE_GRAVITY,
    [BOUNCE_ACTION_LESS_RESTITUTION] = BOUNCE_LESS_RESTITUTION,
    [BOUNCE_ACTION_MORE_RESTITUTION] = BOUNCE_MORE_RESTITUTION,
    [BOUNCE_ACTION_LESS_FRICTION] = BOUNCE_LESS_FRICTION,
    [BOUNCE_ACTION_MORE_FRICTION] = BOUNCE_MORE_FRICTION,
};

static const char *const GRIP_NAMES[] = {"none", "carry", "click", "drag", NULL};

static const Field FIELDS[] = {
    SWITCH_FIELD("aimed", BounceControls, aimed),
    INT_FIELD("angle", BounceControls, shot.angle, 0, FULL_TURN - 1),
    INT_FIELD("power", BounceControls, shot.power, 0, SHOT_FULL_POWER),
    CHOICE_FIELD("grip", BounceControls, grip, GRIP_NAMES),
    VEC_FIELDS("coordinates", BounceControls, pointer, 0, 1),
    {0},
};

static const Field QUEUE_FIELDS[] = {
    INT_FIELD("buttons", Command, buttons, 0, BUTTON_ALL),
    VEC_FIELDS("components", Command, thrust, -BOUNCE_MAX_SPEED, BOUNCE_MAX_SPEED),
    {0},
};

static const SchemaLine SCHEMA[] = {
    SCHEMA_LINE("thrower", FIELDS),
    SCHEMA_LIST("swing", LEVEL_POINT_FIELDS, BounceControls, swing, swing_count),
    SCHEMA_LIST("queued", QUEUE_FIELDS, BounceControls, queue, queue_count),
    {0},
};

Shot bounce_controls_shot(const BounceControls *controls)
{
    return controls->aimed ? controls->shot : DEFAULT_SHOT;
}

static void aim(BounceControls *controls, int angle, int power)
{
    controls->aimed = true;
    controls->shot =
        (Shot){int_wrap(angle, FULL_TURN), int_clamp(power, SHOT_POWER_STEP, SHOT_FULL_POWER)};
}

static void enqueue(BounceControls *controls, int buttons, Vec thrust)
{
    if (controls->queue_count < BOUNCE_MAX_QUEUED)
        controls->queue[controls->queue_count++] = (Command){.thrust = thrust, .buttons = buttons};
}

static void throw_as_aimed(BounceControls *controls)
{
    enqueue(controls, BOUNCE_THROW, level_shot_velocity(bounce_controls_shot(controls)));
    controls->grip = GRIP_NONE;
}

static void press(BounceControls *controls, int action)
{
    const Shot shot = bounce_controls_shot(controls);
    const int turn = (action == BOUNCE_ACTION_LEFT) - (action == BOUNCE_ACTION_RIGHT);
    const int push = (action == BOUNCE_ACTION_HARDER) - (action == BOUNCE_ACTION_SOFTER);
    if (turn != 0 || push != 0)
        aim(controls, shot.angle + turn * SHOT_ANGLE_STEP, shot.power + push * SHOT_POWER_STEP);
    else if (action == BOUNCE_ACTION_THROW)
        throw_as_aimed(controls);
    else
        enqueue(controls, BUTTONS[action], vec(0, 0));
    if (action >= BOUNCE_ACTION_RESTART && action <= BOUNCE_ACTION_NEXT)
        controls->grip = GRIP_NONE;
}

/* Rounds the aim to the steps that the keys make, so that the mouse has no advantage over the
 * keys. */
static void aim_at_pointer(BounceControls *controls, const Bounce *bounce)
{
    const Vec reach = vec_sub(controls->pointer, bounce->ball.pos);
    const double power = vec_length(reach) / FULL_POWER_DISTANCE * SHOT_FULL_POWER;
    int best = 0;
    for (int angle = 0; angle < FULL_TURN; angle += SHOT_ANGLE_STEP)
        if (vec_dot(reach, angle_direction(angle)) > vec_dot(reach, angle_direction(best)))
            best = angle;
    aim(controls, best, (int)lround(power / SHOT_POWER_STEP) * SHOT_POWER_STEP);
}

static Vec swing_velocity(const BounceControls *controls)
{
    if (controls->swing_count == 0)
        return vec(0, 0);
    return vec_scale(vec_sub(controls->pointer, controls->swing[0]),
                     (double)TICKS_PER_SECOND / BOUNCE_SWING_TICKS);
}

static void release_grip(BounceControls *controls, Vec velocity)
{
    if (controls->grip == GRIP_CARRY) {
        enqueue(controls, BOUNCE_HOLD, controls->pointer);
        enqueue(controls, BOUNCE_THROW, velocity);
    }
    controls->grip = GRIP_NONE;
}

static void take_pointer(BounceControls *controls, const Bounce *bounce, Input input)
{
    if (input.kind == INPUT_POINT_DOWN) {
        controls->grip = bounce_is_sandbox(bounce) ? GRIP_CARRY : GRIP_CLICK;
        controls->swing[0] = input.point;
        controls->swing_count = 1;
    } else if (controls->grip == GRIP_CLICK && !vec_equal(input.point, controls->pointer)) {
        controls->grip = GRIP_DRAG;
    }
    controls->pointer = input.point;
    if (controls->grip == GRIP_CLICK || controls->grip == GRIP_DRAG)
        aim_at_pointer(controls, bounce);
    if (input.kind == INPUT_POINT_UP && controls->grip == GRIP_DRAG)
        throw_as_aimed(controls);
    else if (input.kind == INPUT_POINT_UP)
        release_grip(controls, swing_velocity(controls));
}

static void take_input(void *self, const void *state, int seat, Input input)
{
    (void)seat;
    if (input.kind == INPUT_TAP || input.kind == INPUT_PRESS)
        press(self, input.action);
    else if (input.kind == INPUT_RELEASE_ALL)
        release_grip(self, vec(0, 0));
    else if (input.kind != INPUT_RELEASE)
        take_pointer(self, state, input);
}

static void record_pointer(BounceControls *controls)
{
    if (controls->swing_count == BOUNCE_SWING_TICKS) {
        controls->swing_count--;
        memmove(controls->swing, controls->swing + 1, sizeof controls->swing - sizeof(Vec));
    }
    controls->swing[controls->swing_count++] = controls->pointer;
}

static Command next_command(void *self, const void *state, int seat, bool assisted)
{
    (void)state, (void)seat, (void)assisted;
    BounceControls *controls = self;
    Command command = {0};
    if (controls->grip == GRIP_CARRY) {
        record_pointer(controls);
        command = (Command){.thrust = controls->pointer, .buttons = BOUNCE_HOLD};
    }
    if (controls->queue_count > 0) {
        command = controls->queue[0];
        controls->queue_count--;
        memmove(controls->queue, controls->queue + 1, sizeof controls->queue - sizeof command);
    }
    return command;
}

static bool pointer_is_still(const BounceControls *controls)
{
    for (int i = 0; i < controls->swing_count; i++)
        if (!vec_equal(controls->swing[i], controls->pointer))
            return false;
    return controls->swing_count == BOUNCE_SWING_TICKS;
}

static bool resting(const void *self, const void *state)
{
    const BounceControls *controls = self;
    return !((const Bounce *)state)->flying && controls->queue_count == 0 &&
           (controls->grip != GRIP_CARRY || pointer_is_still(controls));
}

static int live_actions(const void *state)
{
    if (bounce_is_sandbox(state))
        return BOUNCE_ACTION_MORE_FRICTION + 1;
    return bounce_is_own_level(state) ? BOUNCE_ACTION_PREVIOUS : BOUNCE_ACTION_LESS_GRAVITY;
}

const Controls BOUNCE_CONTROLS = {
    .actions = ACTIONS,
    .mouse = "drag, let go to throw",
    .size = sizeof(BounceControls),
    .schema = SCHEMA,
    .input = take_input,
    .command = next_command,
    .resting = resting,
    .live_actions = live_actions,
    .restart_action = BOUNCE_ACTION_RESTART,
    .restart_button = BOUNCE_RESTART,
};
