#include "games/melee/controls.h"

#include "engine/collide.h"
#include "games/melee/pilot.h"
#include "games/melee/rules.h"

/* A press of the boost key waits this long for a direction, or for the boost to be ready. */
enum { BOOST_BUFFER_TICKS = 20 };

/* The target key keeps the duel's pace, which is an easy pilot's. At 1.3 it wins half of all easy
 * melees, and beats a beginner who steers. */
#define SPEED_FACTOR 1

static const Action ACTIONS[] = {
    STEERING_ACTIONS,
    {"boost", "boost, for a fuel", "boost", ACTION_POSITIONAL, "e 0 /", {"t", "/ 0 u"}},
    {0},
};

static const Field FIELDS[] = {
    INT_FIELD("quarry", MeleeControls, quarry, 0, MAX_SEATS - 1),
    INT_FIELD("boost", MeleeControls, boost_key_ticks, 0, BOOST_BUFFER_TICKS),
    {0},
};

static const SchemaLine SCHEMA[] = {
    SCHEMA_LINE_AT("helm", STEERING_FIELDS, MeleeControls, steering),
    SCHEMA_LINE("orders", FIELDS),
    {0},
};

Surroundings melee_surroundings(const Melee *melee, int seat, const MeleeControls *controls)
{
    const MeleeBall *own = &melee->balls[seat];
    Surroundings around = {
        melee_space(melee), melee->fuel,  own->fuel < MELEE_MAX_FUEL ? melee->fuel_count : 0,
        MELEE_FUEL_RADIUS,  SPEED_FACTOR, melee->balls[controls->quarry].body};
    for (int other = 0; other < melee->ball_count; other++)
        if (melee_can_catch(own, &melee->balls[other]))
            around.prey[around.prey_count++] = melee->balls[other].body;
    return around;
}

/* Orders the ball to flee if a hunter is a danger or, with `anyway`, if there is any hunter. */
static void flee_if_hunted(Steering *steering, const Melee *melee, int seat, bool anyway)
{
    const Space space = melee_space(melee);
    const Body own = melee->balls[seat].body;
    const Target hunter = melee_worst_hunter(melee, seat);
    if (hunter.seat != NO_SEAT && (anyway || steering_in_danger(own, hunter.body)))
        steering_flee(steering, &space, own, hunter.body);
}

/* Returns the nearest seat that the ball can catch, or NO_SEAT. */
static int nearest_prey(const Melee *melee, const MeleeBall *own)
{
    int nearest = NO_SEAT;
    double least = INFINITY;
    for (int seat = 0; seat < melee->ball_count; seat++) {
        const double distance = vec_distance(own->body.pos, melee->balls[seat].body.pos);
        if (melee_can_catch(own, &melee->balls[seat]) && distance < least) {
            least = distance;
            nearest = seat;
        }
    }
    return nearest;
}

/* Targets the nearest fuel or prey. If the ball is already after one of the two, switches to the
 * other. What a catch is worth, the crown and the ring are left to the player. */
static void next_target(MeleeControls *controls, const Melee *melee, int seat)
{
    Steering *steering = &controls->steering;
    const MeleeBall *own = &melee->balls[seat];
    const Vec pos = own->body.pos;
    const int fuel =
        collide_nearest(pos, melee->fuel, own->fuel < MELEE_MAX_FUEL ? melee->fuel_count : 0);
    const int prey = nearest_prey(melee, own);
    bool chase = prey != NO_SEAT;
    if (chase && fuel >= 0 && steering->order != ORDER_FUEL)
        chase = steering->order != ORDER_CHASE && vec_distance(pos, melee->balls[prey].body.pos) <
                                                      vec_distance(pos, melee->fuel[fuel]);
    if (chase) {
        steering->order = ORDER_CHASE;
        controls->quarry = prey;
    } else if (fuel >= 0) {
        steering->order = ORDER_FUEL;
        steering->target = melee->fuel[fuel];
    } else {
        steering->order = ORDER_BRAKE;
        flee_if_hunted(steering, melee, seat, true);
    }
}

/* Ends an order of the target key when its target is gone, and changes fetching to fleeing when a
 * hunter is a danger. */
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
        flee_if_hunted(steering, melee, seat, false);
}

static void take_input(void *self, const void *state, int seat, Input input)
{
    MeleeControls *controls = self;
    const Melee *melee = state;
    Surroundings around = melee_surroundings(melee, seat, controls);
    if (steering_pressed(input, MELEE_BOOST))
        controls->boost_key_ticks = BOOST_BUFFER_TICKS;
    else if (steering_pressed(input, STEERING_TARGET))
        next_target(controls, melee, seat);
    else
        steering_input(&controls->steering, &around, input);
    around.quarry = melee->balls[controls->quarry].body;
    steering_find_way(&controls->steering, &around, melee->balls[seat].body);
}

static Command give_command(void *self, const void *state, int seat, bool aim)
{
    MeleeControls *controls = self;
    Steering *steering = &controls->steering;
    const Melee *melee = state;
    const MeleeBall *ball = &melee->balls[seat];
    Surroundings around = melee_surroundings(melee, seat, controls);
    /* A ball that has just left play loses its order, which would otherwise fly it off as soon as
     * it came back. */
    if (ball->away == MELEE_AWAY_TICKS && !steering->held)
        steering->order = ORDER_COAST;
    steering_advance(steering);
    review_order(controls, melee, seat, &around);
    around.quarry = melee->balls[controls->quarry].body;
    if (melee->tick % STEERING_WAY_TICKS == 0)
        steering_find_way(steering, &around, ball->body);
    if (ball->boost > 0) {
        around.space.thrust = MELEE_BOOST_THRUST;
        around.speed_factor *= 2;
    }
    Command command = {steering_wish(steering, &around, ball->body, aim)};
    /* These two need an exact thrust to stop. */
    if (steering->order != ORDER_BRAKE && steering->order != ORDER_SPOT)
        command.thrust = melee_round_direction(command.thrust);
    controls->boost_key_ticks -= controls->boost_key_ticks > 0;
    if (controls->boost_key_ticks > 0 && !vec_is_zero(command.thrust))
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
    .target_active = steering_target_active,
    .end_target = steering_end_target,
};
