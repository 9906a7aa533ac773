#include "games/melee/pilot.h"

#include "engine/collide.h"
#include "engine/evade.h"
#include "engine/steer.h"
#include "games/melee/rules.h"
#include "games/melee/targets.h"

/* A manner is a set of human limits and tastes; none makes a random blunder. */
typedef struct {
    double top_speed;
    double fear_seconds; /* it flees from a hunter that could be here so soon */
    /* With this much fuel, it prefers prey to a fuel that is up to so many seconds nearer. */
    double appetite[MELEE_MAX_FUEL + 1];
    double range_seconds; /* it leaves prey that is farther off */
    int reaction_ticks;   /* it holds each thrust for so long */
    bool wary;            /* of who else is near a fuel */
    bool boosts;          /* to get away, and to close in */
    bool hides;           /* it leaves fuel that is out of that range too */
} Habits;

#define FAR 99 /* seconds: beyond anything that is reckoned with */

static const Habits HABITS[MANNER_COUNT] = {
    [MANNER_EASY] = {0.08, 0, {0, -1, -0.5, 0.5, 1, 2}, FAR, 60},
    [MANNER_NORMAL] = {0.15, 0.6, {0, -1, -0.3, 0.5, 1, 2}, FAR, 32, .boosts = true},
    [MANNER_HARD] = {0.22, 1.1, {0, -2, -1.3, -0.5, 0, 2}, FAR, 14, true, true},
    /* These are as able as the hard one, and each goes out of its way for only one of the things
     * that it mixes. */
    [MANNER_HIDER] = {0.22, 2, {0}, 1, 14, true, true, .hides = true},
    [MANNER_COLLECTOR] = {0.22, 1.1, {0, -FAR, -FAR, -FAR, -FAR, -FAR}, 1, 14, true, true},
    [MANNER_CHASER] = {0.22, 1.1, {0, FAR, FAR, FAR, FAR, FAR}, FAR, 14, true, true},
};

static const Evasion DODGING = {5, 0.1, 0.1, 0.05};

#define GIVING_WAY 0.3
#define BOOST_SECONDS (MELEE_BOOST_TICKS * TICK_SECONDS)

typedef struct {
    Vec wish;
    int wait; /* ticks until it thinks again */
} Mind;

static const Field FIELDS[] = {
    VEC_FIELDS("directions", Mind, wish, -1, 1),
    INT_FIELD("wait", Mind, wait, 0, TICKS_PER_SECOND),
    {0},
};

static const Record SCHEMA[] = {RECORD("mind", FIELDS), {0}};

/* From where the ball would drift to, to where the target will be by then. */
static Vec interception(Body body, Body target, double thrust)
{
    const double seconds = melee_seconds_to(body, target, thrust, MELEE_BALL_RADIUS / 2);
    return vec_step(vec_sub(target.pos, body.pos), vec_sub(target.vel, body.vel), seconds);
}

static Vec approach(const Space *space, const MeleeBall *ball, Body target, const Habits *habits)
{
    const Body body = ball->body;
    const Vec meeting = steer_lead(space, body, target);
    const Vec straight =
        interception(body, target, ball->boost ? MELEE_BOOST_THRUST : MELEE_THRUST);
    const bool blocked = collide_path_distance(body.pos, meeting, space->mines, space->mine_count) <
                         space_mine_reach(space);
    const bool too_fast =
        vec_length(body.vel) > habits->top_speed && vec_dot(straight, body.vel) > 0;
    if (blocked || (too_fast && !ball->boost))
        return steer_to(space, body, meeting, (Pace){habits->top_speed, habits->top_speed});
    return straight;
}

/* A boost costs a point, so it is for a catch that would otherwise be in doubt. */
static bool should_pounce(const Melee *melee, const MeleeBall *ball, Target prey)
{
    return ball->fuel - 1 > melee->balls[prey.seat].fuel && ball->fuel >= 3 &&
           prey.seconds > 1.6 * BOOST_SECONDS &&
           melee_seconds_to(ball->body, prey.body, MELEE_BOOST_THRUST, MELEE_BALL_RADIUS) <=
               1.2 * BOOST_SECONDS;
}

/* It does so if that is free, or saves more fuel than it costs. */
static bool should_bolt(const MeleeBall *ball, Target hunter, const Habits *habits)
{
    return habits->boosts && hunter.seconds <= BOOST_SECONDS && (ball->fuel == 0 || ball->fuel > 2);
}

static Command keep_away(const Melee *melee, const MeleeBall *ball, Target hunter)
{
    const Space space = melee_space(melee);
    const Pace pace = {0.15, 0};
    if (hunter.seat == NO_SEAT)
        return (Command){vec_length(ball->body.vel) > 0.03 ? vec_scale(ball->body.vel, -1)
                                                           : vec(0, 0)};
    return (Command){
        steer_to(&space, ball->body, steer_refuge(&space, ball->body, hunter.body), pace)};
}

static Command decide(const Melee *melee, int seat, const Habits *habits)
{
    const MeleeBall *ball = &melee->balls[seat];
    const Space space = melee_space(melee);
    const Target hunter = melee_worst_hunter(melee, seat);
    const Target fuel = melee_best_fuel(melee, seat, habits->wary);
    const Target prey = melee_best_prey(melee, seat);
    const bool hunts = prey.seconds <= habits->range_seconds &&
                       prey.seconds - habits->appetite[ball->fuel] < fuel.seconds;
    const Target target = hunts ? prey : fuel;
    const bool aimless = target.seconds > (habits->hides ? habits->range_seconds : FAR);
    if (hunter.seconds <= habits->fear_seconds && (!hunts || hunter.seconds <= prey.seconds))
        return (Command){evade_wish(&space, ball->body, hunter.body, DODGING),
                         .buttons = MELEE_BUTTON_BOOST * (should_bolt(ball, hunter, habits))};
    if (aimless)
        return keep_away(melee, ball, hunter);
    if (hunts && habits->boosts && should_pounce(melee, ball, prey))
        return (Command){interception(ball->body, prey.body, MELEE_BOOST_THRUST),
                         .buttons = MELEE_BUTTON_BOOST};
    return (Command){approach(&space, ball, target.body, habits)};
}

static Command fly(void *memory, const void *state, int seat)
{
    Mind *mind = memory;
    const Melee *melee = state;
    const MeleeBall *ball = &melee->balls[seat];
    Command command = {0};
    if (ball->away > 0 || ball->manner == MANNER_IDLE) {
        *mind = (Mind){0};
    } else if (mind->wait == 0) {
        command = decide(melee, seat, &HABITS[ball->manner]);
        *mind = (Mind){melee_rounded(command.thrust), HABITS[ball->manner].reaction_ticks};
    }
    mind->wait -= mind->wait > 0;
    command.thrust = mind->wish;
    const Command safe = melee_guard(melee, seat, command);
    if (vec_equal(safe.thrust, command.thrust))
        return safe;
    /* It gives way a little more than it must and holds that, or a replay would have a new line at
     * every tick along a wall. */
    const Vec bend = vec_sub(vec_unit(safe.thrust), vec_unit(mind->wish));
    mind->wish = melee_rounded(vec_step(vec_unit(safe.thrust), vec_unit(bend), GIVING_WAY));
    command.thrust = mind->wish;
    return melee_guard(melee, seat, command);
}

const BuiltinPilot MELEE_PILOT = {"pilot", "collects, chases and flees", fly, sizeof(Mind), SCHEMA};
