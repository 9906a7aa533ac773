#include "games/duel/ace/hunt.h"

#include "engine/collide.h"
#include "engine/guard.h"

/* The quarry's path is predicted for 5.6 s. SAMPLES random routes are tried, and the best is
 * annealed for TRIALS changes. */
enum { STEP_TICKS = 10, PATH_STEPS = 56, SAMPLES = 24, TRIALS = 30 };

/* Well inside the distance of touching, to allow for the prediction's error. */
#define AIM_REACH 0.0145
/* The share of the quarry's thrust that is expected to continue. */
#define CONTINUED_THRUST_SHARE 0.8
#define THRUST_DECAY 0.83 /* the share of that thrust that is left after each step */
/* The penalty for each unit of relative speed, which would carry the hunter past after a miss. */
#define RELATIVE_SPEED_SECONDS 6.0

typedef struct {
    RouteGoal goal; /* the first member, so that the callbacks can cast the goal to a Hunt */
    Vec path[PATH_STEPS + 1];
} Hunt;

/* Predicts the quarry's path. The quarry is expected to keep its thrust for a while, and to brake
 * for walls and mines. */
static void predict_quarry(Hunt *hunt, const Ball *quarry)
{
    const Space *space = &hunt->goal.space;
    const double loss = space->thrust * STEP_TICKS * TICK_SECONDS;
    Body body = quarry->body;
    Vec push = vec_scale(quarry->acceleration, CONTINUED_THRUST_SHARE / space->thrust);
    hunt->path[0] = body.pos;
    for (int step = 1; step <= PATH_STEPS; step++) {
        Body next = burn_fly(space, body, push, STEP_TICKS);
        const Vec stop = body_stopping_point(next, space->thrust);
        const Vec brake = vec_limit(vec_scale(body.vel, -1 / loss), 1);
        if (collide_wall_distance(stop) < space->ball_radius) {
            const bool across = lesser(stop.x, 1 - stop.x) < space->ball_radius;
            const bool along = lesser(stop.y, 1 - stop.y) < space->ball_radius;
            next = burn_fly(
                space, body,
                vec_limit(vec(across ? -body.vel.x / loss : 0, along ? -body.vel.y / loss : 0), 1),
                STEP_TICKS);
        } else if (collide_any(next.pos, space->mines, space->mine_count,
                               space_mine_reach(space)) >= 0) {
            next = (Body){body.pos, vec_step(body.vel, brake, loss)};
        }
        push = vec_scale(push, THRUST_DECAY);
        body = next;
        hunt->path[step] = vec(clamp(body.pos.x, 0, 1), clamp(body.pos.y, 0, 1));
    }
}

static Vec predicted_position(const Hunt *hunt, int tick)
{
    const Vec *step = &hunt->path[tick / STEP_TICKS];
    return vec_step(step[0], vec_sub(step[1], step[0]), (double)(tick % STEP_TICKS) / STEP_TICKS);
}

/* Returns the distance by which one burn of `ticks` ticks falls short of the quarry. */
static double shortfall(const Hunt *hunt, const RoutePoint *at, int ticks)
{
    const double t = ticks * TICK_SECONDS;
    return vec_distance(predicted_position(hunt, at->ticks + ticks),
                        vec_step(at->body.pos, at->body.vel, t)) -
           AIM_REACH - hunt->goal.space.thrust * t * (t + TICK_SECONDS) / 2;
}

static double leg_penalty(const RouteGoal *goal, const RouteLeg *leg, int index,
                          const RoutePoint *from, const RoutePoint *to)
{
    const Hunt *hunt = (const Hunt *)goal;
    const Vec *step = &hunt->path[int_min(to->ticks / STEP_TICKS, PATH_STEPS - 1)];
    (void)leg, (void)index, (void)from;
    return RELATIVE_SPEED_SECONDS *
           vec_distance(to->body.vel,
                        vec_scale(vec_sub(step[1], step[0]), 1 / (STEP_TICKS * TICK_SECONDS)));
}

static bool aim(const RouteGoal *goal, RouteLeg *leg, RoutePoint *at)
{
    const Hunt *hunt = (const Hunt *)goal;
    /* An upper bound on how fast the gap can shrink. */
    const double closing = vec_length(at->body.vel) + 0.35;
    for (int ticks = 1; at->ticks + ticks <= PATH_STEPS * STEP_TICKS - 1;) {
        const double gap = shortfall(hunt, at, ticks);
        if (gap <= 0) {
            leg->target = predicted_position(hunt, at->ticks + ticks);
            leg->burns[LEG_FREE_BURNS] = burn_towards(at->body, leg->target, ticks);
            return true;
        }
        const double skip =
            gap / (closing + goal->space.thrust * ticks * TICK_SECONDS) * TICKS_PER_SECOND;
        ticks += 1 + ticks / 50 + (int)lesser(skip, BURN_MAX_TICKS);
    }
    return false;
}

bool hunt_plan(const Duel *duel, int side, Rng *rng, Route *route)
{
    Hunt hunt = {.goal = {duel_space(duel), duel->balls[side].body, aim, leg_penalty}};
    Route best = {.legs = {route->legs[0]}, .count = 1};
    predict_quarry(&hunt, &duel->balls[duel_other(side)]);
    double least = route->count > 0 ? route_cost(&hunt.goal, &best, true) : INFINITY;
    for (int sample = 0; sample < (least < INFINITY ? SAMPLES / 3 : SAMPLES); sample++) {
        Route tried = {.count = 1};
        if (sample > 0)
            leg_guess_random(tried.legs,
                             (Burn){.ticks = (int)lesser(least * TICKS_PER_SECOND, 300)}, rng);
        const double cost = route_cost(&hunt.goal, &tried, true);
        if (cost < least) {
            least = cost;
            best = tried;
        }
    }
    if (least == INFINITY)
        return false;
    route_improve(&hunt.goal, &best, rng, TRIALS);
    *route = best;
    return true;
}

/* The pursuit's constants, tuned by search against the sparring partners and against ace itself. */
#define STRIKE_SECONDS 0.85 /* how far ahead the near miss may lie */
#define STRIKE_GAIN 1.6     /* multiplies miss / t^2; a gain of 2 would just close the gap */
#define FOLLOW_RANGE 0.45   /* beyond this distance a planned approach is used */
/* The share of the quarry's sideways thrust to copy; all of it would follow every feint. */
#define COPIED_SHARE 0.72
#define BEARING_GAIN 2.7  /* the sideways thrust for each unit of sideways speed */
#define CLOSING_GAIN 5.0  /* the forward thrust for each unit of closing speed that is lacking */
#define MIN_CLOSING 0.031 /* the closing speed wanted at contact */
#define CLOSING_PER_DISTANCE 0.24 /* the further closing speed wanted for each unit of distance */

/* Returns the quarry's position and velocity relative to the hunter. */
static Body relative_quarry(const Duel *duel, int side)
{
    const Body own = duel->balls[side].body;
    const Body other = duel->balls[duel_other(side)].body;
    return (Body){vec_sub(other.pos, own.pos), vec_sub(other.vel, own.vel)};
}

bool pursuit_strike(const Duel *duel, int side, double miss, Vec *thrust)
{
    const Space space = duel_space(duel);
    const Body quarry = relative_quarry(duel, side);
    if (!collide_path(quarry.pos, vec_step(quarry.pos, quarry.vel, STRIKE_SECONDS), vec(0, 0),
                      miss))
        return false;
    /* Proportional navigation on the zero-effort miss, with the quarry's thrust added. */
    const double t = greater(0.05, -vec_dot(quarry.pos, quarry.vel) /
                                       greater(vec_dot(quarry.vel, quarry.vel), 1e-9));
    const Vec pull = vec_step(duel->balls[duel_other(side)].acceleration,
                              vec_step(quarry.pos, quarry.vel, t), STRIKE_GAIN / (t * t));
    *thrust = vec_step(pull, vec_unit(quarry.pos), space.thrust / 10);
    return guard_accepts(&space, duel->balls[side].body, *thrust);
}

bool pursuit_follow(const Duel *duel, int side, Vec *thrust)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    const Ball *other = &duel->balls[duel_other(side)];
    const Body quarry = relative_quarry(duel, side);
    const double distance = vec_length(quarry.pos);
    if (distance > FOLLOW_RANGE || guard_clearance(&space, own) < GUARD_MARGIN ||
        collide_path_distance(own.pos, other->body.pos, space.mines, space.mine_count) <=
            space_mine_reach(&space))
        return false;
    /* Holding the bearing gets the thrust that it needs, and closing in gets the rest. */
    const Vec ahead = vec_unit(quarry.pos);
    const Vec left = vec_left(ahead);
    const double across = clamp(COPIED_SHARE * vec_dot(other->acceleration, left) +
                                    BEARING_GAIN * vec_dot(quarry.vel, left),
                                -space.thrust, space.thrust);
    const double spare = sqrt(space.thrust * space.thrust - across * across);
    const double lacking =
        MIN_CLOSING + CLOSING_PER_DISTANCE * distance + vec_dot(quarry.vel, ahead);
    const double along =
        clamp(vec_dot(other->acceleration, ahead) + CLOSING_GAIN * lacking, -spare, spare);
    *thrust = guard_thrust(&space, own, vec_step(vec_scale(left, across), ahead, along));
    return true;
}
