#include "games/duel/ace/hunt.h"

#include "engine/collide.h"
#include "games/duel/ace/leg_guess.h"

/* The forecast spans 5.6 s. SAMPLES random routes are tried, and the best gets TRIALS changes. */
enum { STEP_TICKS = 10, FORECAST_STEPS = 56, SAMPLES = 24, TRIALS = 30 };

#define AIM_REACH 0.0145 /* well inside touching, to allow for the forecast's error */
#define FIRST_PUSH 0.8   /* the share of the quarry's thrust that is expected to go on */
#define PERSISTENCE 0.83 /* of that, from one step to the next */
#define RUSH_SECONDS 6.0 /* for each unit of speed at which a miss would carry the hunter past */

typedef struct {
    Goal goal; /* first, so that the callback can get at the rest */
    Vec forecast[FORECAST_STEPS + 1];
} Hunt;

/* It is expected to keep thrusting as it does, for a while, and to brake for
 * what is in its way. */
static void forecast(Hunt *hunt, const Ball *quarry)
{
    const Space *space = &hunt->goal.space;
    const double loss = space->thrust * STEP_TICKS * TICK_SECONDS;
    Body body = quarry->body;
    Vec push = vec_scale(quarry->acceleration, FIRST_PUSH / space->thrust);
    hunt->forecast[0] = body.pos;
    for (int step = 1; step <= FORECAST_STEPS; step++) {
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
        push = vec_scale(push, PERSISTENCE);
        body = next;
        hunt->forecast[step] = vec(clamp(body.pos.x, 0, 1), clamp(body.pos.y, 0, 1));
    }
}

static Vec expected(const Hunt *hunt, int tick)
{
    const Vec *step = &hunt->forecast[tick / STEP_TICKS];
    return vec_step(step[0], vec_sub(step[1], step[0]), (double)(tick % STEP_TICKS) / STEP_TICKS);
}

/* How far one burn of that length falls short of the quarry. */
static double shortfall(const Hunt *hunt, const Progress *at, int ticks)
{
    const double t = ticks * TICK_SECONDS;
    return vec_distance(expected(hunt, at->ticks + ticks),
                        vec_step(at->body.pos, at->body.vel, t)) -
           AIM_REACH - hunt->goal.space.thrust * t * (t + TICK_SECONDS) / 2;
}

static double judge(const Goal *goal, const Leg *leg, int index, const Progress *from,
                    const Progress *to)
{
    const Hunt *hunt = (const Hunt *)goal;
    const Vec *step = &hunt->forecast[int_min(to->ticks / STEP_TICKS, FORECAST_STEPS - 1)];
    (void)leg, (void)index, (void)from;
    return RUSH_SECONDS * vec_distance(to->body.vel, vec_scale(vec_sub(step[1], step[0]),
                                                               1 / (STEP_TICKS * TICK_SECONDS)));
}

static bool aim(const Goal *goal, Leg *leg, Progress *at)
{
    const Hunt *hunt = (const Hunt *)goal;
    const double closing = vec_length(at->body.vel) + 0.35; /* as fast as the gap can shrink */
    for (int ticks = 1; at->ticks + ticks <= FORECAST_STEPS * STEP_TICKS - 1;) {
        const double gap = shortfall(hunt, at, ticks);
        if (gap <= 0) {
            leg->target = expected(hunt, at->ticks + ticks);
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
    Hunt hunt = {.goal = {duel_space(duel), duel->balls[side].body, aim, judge}};
    Route best = {.legs = {route->legs[0]}, .count = 1};
    forecast(&hunt, &duel->balls[duel_other(side)]);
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
