#include "games/bounce/thrower.h"

#include "engine/angle.h"
#include "games/bounce/rules.h"

#include <string.h>

enum { FULL_TURN = 360 };

/* How far from the ball the pointer asks for full power. */
#define FULL_POWER_DISTANCE 0.7

static const Shot OPENING_SHOT = {60, 50};

static const Action ACTIONS[] = {
    {"left", "aim anticlockwise", "aim", ACTION_REPEATING, {"left a h"}},
    {"right", "aim clockwise", "aim", ACTION_REPEATING, {"right d l"}},
    {"harder", "more power", "power", ACTION_REPEATING, {"up w k"}},
    {"softer", "less power", "power", ACTION_REPEATING, {"down s j"}},
    {"throw", "throw", "throw", ACTION_MNEMONIC, {"space t"}},
    {"restart", "start again", "restart", ACTION_MNEMONIC, {"x"}},
    {"previous", "previous level", "level", ACTION_MNEMONIC, {"b pgup"}},
    {"next", "next level", "level", ACTION_MNEMONIC, {"n pgdn"}},
    {"less-gravity", "less gravity", "gravity", ACTION_REPEATING, {"y 1"}},
    {"more-gravity", "more gravity", "gravity", ACTION_REPEATING, {"u 2"}},
    {"less-bounce", "less bounce", "bounce", ACTION_REPEATING, {"i 3"}},
    {"more-bounce", "more bounce", "bounce", ACTION_REPEATING, {"o 4"}},
    {"less-friction", "less friction", "friction", ACTION_REPEATING, {"c 5"}},
    {"more-friction", "more friction", "friction", ACTION_REPEATING, {"e 6"}},
    {0},
};

static const int BUTTONS[] = {
    [THROWER_RESTART] = BOUNCE_RESTART,
    [THROWER_PREVIOUS] = BOUNCE_PREVIOUS,
    [THROWER_NEXT] = BOUNCE_NEXT,
    [THROWER_LESS_GRAVITY] = BOUNCE_LESS_GRAVITY,
    [THROWER_MORE_GRAVITY] = BOUNCE_MORE_GRAVITY,
    [THROWER_LESS_RESTITUTION] = BOUNCE_LESS_RESTITUTION,
    [THROWER_MORE_RESTITUTION] = BOUNCE_MORE_RESTITUTION,
    [THROWER_LESS_FRICTION] = BOUNCE_LESS_FRICTION,
    [THROWER_MORE_FRICTION] = BOUNCE_MORE_FRICTION,
};

static const char *const GRIP_NAMES[] = {"none", "carry", "click", "drag", NULL};

static const Field FIELDS[] = {
    SWITCH_FIELD("aimed", Thrower, aimed),
    INT_FIELD("angle", Thrower, shot.angle, 0, FULL_TURN - 1),
    INT_FIELD("power", Thrower, shot.power, 0, SHOT_FULL_POWER),
    CHOICE_FIELD("grip", Thrower, grip, GRIP_NAMES),
    VEC_FIELDS("coordinates", Thrower, pointer, 0, 1),
    {0},
};

static const Field QUEUE_FIELDS[] = {
    INT_FIELD("buttons", Command, buttons, 0, BUTTON_ALL),
    VEC_FIELDS("components", Command, thrust, -BOUNCE_TOP_SPEED, BOUNCE_TOP_SPEED),
    {0},
};

static const Record SCHEMA[] = {
    RECORD("thrower", FIELDS),
    RECORD_LIST("swing", LEVEL_POINT_FIELDS, Thrower, swing, swing_count),
    RECORD_LIST("queued", QUEUE_FIELDS, Thrower, queue, queue_count),
    {0},
};

Shot thrower_shot(const Thrower *thrower)
{
    return thrower->aimed ? thrower->shot : OPENING_SHOT;
}

static void aim(Thrower *thrower, int angle, int power)
{
    thrower->aimed = true;
    thrower->shot =
        (Shot){int_wrap(angle, FULL_TURN), int_clamp(power, SHOT_POWER_STEP, SHOT_FULL_POWER)};
}

static void enqueue(Thrower *thrower, int buttons, Vec thrust)
{
    if (thrower->queue_count < THROWER_QUEUE)
        thrower->queue[thrower->queue_count++] = (Command){.thrust = thrust, .buttons = buttons};
}

static void throw_as_aimed(Thrower *thrower)
{
    enqueue(thrower, BOUNCE_THROW, level_shot_velocity(thrower_shot(thrower)));
    thrower->grip = GRIP_NONE;
}

static void strike(Thrower *thrower, int action)
{
    const Shot shot = thrower_shot(thrower);
    const int turn = (action == THROWER_LEFT) - (action == THROWER_RIGHT);
    const int push = (action == THROWER_HARDER) - (action == THROWER_SOFTER);
    if (turn != 0 || push != 0)
        aim(thrower, shot.angle + turn * SHOT_ANGLE_STEP, shot.power + push * SHOT_POWER_STEP);
    else if (action == THROWER_THROW)
        throw_as_aimed(thrower);
    else
        enqueue(thrower, BUTTONS[action], vec(0, 0));
    if (action >= THROWER_RESTART && action <= THROWER_NEXT)
        thrower->grip = GRIP_NONE;
}

/* In the steps of the keys, so that neither way to throw scores better than the other. */
static void aim_at_pointer(Thrower *thrower, const Bounce *bounce)
{
    const Vec reach = vec_sub(thrower->pointer, bounce->ball.pos);
    const double power = vec_length(reach) / FULL_POWER_DISTANCE * SHOT_FULL_POWER;
    int best = 0;
    for (int angle = 0; angle < FULL_TURN; angle += SHOT_ANGLE_STEP)
        if (vec_dot(reach, angle_direction(angle)) > vec_dot(reach, angle_direction(best)))
            best = angle;
    aim(thrower, best, (int)lround(power / SHOT_POWER_STEP) * SHOT_POWER_STEP);
}

static Vec swing_velocity(const Thrower *thrower)
{
    if (thrower->swing_count == 0)
        return vec(0, 0);
    return vec_scale(vec_sub(thrower->pointer, thrower->swing[0]),
                     (double)TICKS_PER_SECOND / THROWER_SWING_TICKS);
}

static void let_go(Thrower *thrower, Vec velocity)
{
    if (thrower->grip == GRIP_CARRY) {
        enqueue(thrower, BOUNCE_HOLD, thrower->pointer);
        enqueue(thrower, BOUNCE_THROW, velocity);
    }
    thrower->grip = GRIP_NONE;
}

static void point(Thrower *thrower, const Bounce *bounce, Input input)
{
    if (input.kind == INPUT_POINT_DOWN) {
        thrower->grip = bounce_is_sandbox(bounce) ? GRIP_CARRY : GRIP_CLICK;
        thrower->swing[0] = input.point;
        thrower->swing_count = 1;
    } else if (thrower->grip == GRIP_CLICK && !vec_equal(input.point, thrower->pointer)) {
        thrower->grip = GRIP_DRAG;
    }
    thrower->pointer = input.point;
    if (thrower->grip == GRIP_CLICK || thrower->grip == GRIP_DRAG)
        aim_at_pointer(thrower, bounce);
    if (input.kind == INPUT_POINT_UP && thrower->grip == GRIP_DRAG)
        throw_as_aimed(thrower);
    else if (input.kind == INPUT_POINT_UP)
        let_go(thrower, swing_velocity(thrower));
}

static void take_input(void *controls, const void *state, int seat, Input input)
{
    (void)seat;
    if (input.kind == INPUT_TAP || input.kind == INPUT_PRESS)
        strike(controls, input.action);
    else if (input.kind == INPUT_LET_GO)
        let_go(controls, vec(0, 0));
    else if (input.kind != INPUT_RELEASE)
        point(controls, state, input);
}

static void follow_swing(Thrower *thrower)
{
    if (thrower->swing_count == THROWER_SWING_TICKS) {
        thrower->swing_count--;
        memmove(thrower->swing, thrower->swing + 1, sizeof thrower->swing - sizeof(Vec));
    }
    thrower->swing[thrower->swing_count++] = thrower->pointer;
}

static Command next_command(void *controls, const void *state, int seat, bool assisted)
{
    (void)state, (void)seat, (void)assisted;
    Thrower *thrower = controls;
    Command command = {0};
    if (thrower->grip == GRIP_CARRY) {
        follow_swing(thrower);
        command = (Command){.thrust = thrower->pointer, .buttons = BOUNCE_HOLD};
    }
    if (thrower->queue_count > 0) {
        command = thrower->queue[0];
        thrower->queue_count--;
        memmove(thrower->queue, thrower->queue + 1, sizeof thrower->queue - sizeof command);
    }
    return command;
}

static bool hand_is_still(const Thrower *thrower)
{
    for (int i = 0; i < thrower->swing_count; i++)
        if (!vec_equal(thrower->swing[i], thrower->pointer))
            return false;
    return thrower->swing_count == THROWER_SWING_TICKS;
}

static bool resting(const void *controls, const void *state)
{
    const Thrower *thrower = controls;
    return !((const Bounce *)state)->flying && thrower->queue_count == 0 &&
           (thrower->grip != GRIP_CARRY || hand_is_still(thrower));
}

static int live_actions(const void *state)
{
    return bounce_is_sandbox(state) ? THROWER_MORE_FRICTION + 1 : THROWER_LESS_GRAVITY;
}

const Controls THROWER_CONTROLS = {
    .actions = ACTIONS,
    .mouse = "drag, let go to throw",
    .size = sizeof(Thrower),
    .schema = SCHEMA,
    .input = take_input,
    .command = next_command,
    .resting = resting,
    .live_actions = live_actions,
};
