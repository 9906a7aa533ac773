#include "games/melee/controls.h"

#include "games/melee/rules.h"
#include "games/melee/targets.h"

/* A boost that is asked for a little before the direction, or before it is ready, still comes. */
enum { BOOST_PATIENCE_TICKS = 20 };

#define HASTE 1.3

static const Action ACTIONS[] = {
    STEERING_ACTIONS,
    {"boost", "boost, for a fuel", "boost", ACTION_POSITIONAL, "e 0 /", {"t", "/ 0 u"}},
    {0},
};

static const Field FIELDS[] = {
    INT_FIELD("quarry", MeleeControls, quarry, 0, SEATS_MAX - 1),
    INT_FIELD("boost", MeleeControls, boost_asked, 0, BOOST_PATIENCE_TICKS),
    {0},
};

static const Record SCHEMA[] = {
    RECORD_AT("helm", STEERING_FIELDS, MeleeControls, steering),
    RECORD("orders", FIELDS),
    {0},
};

Surroundings melee_surroundings(const Melee *melee, int seat, const MeleeControls *controls)
{
    const MeleeBall *own = &melee->balls[seat];
    Surroundings around = {
        melee_space(melee), melee->fuel, own->fuel < MELEE_MAX_FUEL ? melee->fuel_count : 0,
        MELEE_FUEL_RADIUS,  HASTE,       melee->balls[controls->quarry].body};
    for (int other = 0; other < melee->ball_count; other++)
        if (melee_can_catch(own, &melee->balls[other]))
            around.prey[around.prey_count++] = melee->balls[other].body;
    return around;
}

/* Flees if a hunter is a danger or, with `anyway`, if there is one at all. */
static void look_out(Steering *steering, const Melee *melee, int seat, bool anyway)
{
    const Space space = melee_space(melee);
    const Body own = melee->balls[seat].body;
    const Target hunter = melee_worst_hunter(melee, seat);
    if (hunter.seat != NO_SEAT && (anyway || steering_in_danger(own, hunter.body)))
        steering_flee(steering, &space, own, hunter.body);
}

/* The nearer of the best fuel and the best prey, or the other of them if it is at one already. */
static void next_target(MeleeControls *controls, const Melee *melee, int seat)
{
    Steering *steering = &controls->steering;
    const Target fuel = melee_best_fuel(melee, seat, false);
    const Target prey = melee_best_prey(melee, seat);
    bool chase = prey.seconds < fuel.seconds;
    if (steering->order == ORDER_FUEL || steering->order == ORDER_CHASE)
        chase = steering->order == ORDER_FUEL;
    if (prey.seat != NO_SEAT && (chase || isinf(fuel.seconds))) {
        steering->order = ORDER_CHASE;
        controls->quarry = prey.seat;
    } else if (!isinf(fuel.seconds)) {
        steering->order = ORDER_FUEL;
        steering->target = fuel.body.pos;
    } else {
        steering->order = ORDER_BRAKE;
        look_out(steering, melee, seat, true);
    }
}

/* An order of the target key ends with its target, and fetching gives way to fleeing. */
static void review_order(MeleeControls *controls, const Melee *melee, int seat,
                         const Surroundings *around)
{
    Steering *steering = &controls->steering;
    const Order order = steering->order;
    if ((order == ORDER_CHASE &&
         !melee_can_catch(&melee->balls[seat], &melee->balls[controls->quarry])) ||
        (order == ORDER_FUEL && steering_targeted_fuel(steering, around) < 0))
        steering->order = ORDER_BRAKE;
    else if (order == ORDER_FLEE && melee->tick % STEERING_FLEE_TICKS == 0)
        next_target(controls, melee, seat);
    if (steering->order == ORDER_FUEL)
        look_out(steering, melee, seat, false);
}

static void take_input(void *self, const void *state, int seat, Input input)
{
    MeleeControls *controls = self;
    const Surroundings around = melee_surroundings(state, seat, controls);
    if (steering_pressed(input, MELEE_BOOST))
        controls->boost_asked = BOOST_PATIENCE_TICKS;
    else if (steering_pressed(input, STEERING_TARGET))
        next_target(controls, state, seat);
    else
        steering_input(&controls->steering, &around, input);
}

static Command give_command(void *self, const void *state, int seat, bool aim)
{
    MeleeControls *controls = self;
    Steering *steering = &controls->steering;
    const Melee *melee = state;
    const MeleeBall *ball = &melee->balls[seat];
    Surroundings around = melee_surroundings(melee, seat, controls);
    /* The order that flew it to its end would only fly the new ball off unseen. */
    if (ball->away == MELEE_AWAY_TICKS && !steering->held)
        steering->order = ORDER_COAST;
    steering_advance(steering);
    review_order(controls, melee, seat, &around);
    around.quarry = melee->balls[controls->quarry].body;
    if (ball->boost > 0) {
        around.space.thrust = MELEE_BOOST_THRUST;
        around.haste *= 2;
    }
    Command command = {steering_wish(steering, &around, ball->body, aim)};
    if (steering->order != ORDER_BRAKE && steering->order != ORDER_SPOT) /* these stop exactly */
        command.thrust = melee_rounded(command.thrust);
    controls->boost_asked -= controls->boost_asked > 0;
    if (controls->boost_asked > 0 && !vec_is_zero(command.thrust))
        command.buttons = MELEE_BUTTON_BOOST;
    return command;
}

const Controls MELEE_CONTROLS = {
    .actions = ACTIONS,
    .mouse = "fly to that spot",
    .size = sizeof(MeleeControls),
    .schema = SCHEMA,
    .input = take_input,
    .command = give_command,
    .automatic = steering_automatic,
};
