#include "engine/guard.h"

#include "engine/collide.h"

#include <assert.h>
#include <stddef.h>

enum {
    TURN_STEPS = 16, /* the directions tried in half a turn */
    COAST_STEP = 8,  /* the step at a right angle to the wish; from there on, coasting is as good */
    /* Bisections of a step, down to 1.4 degrees; each costs a test of every mine. */
    REFINEMENTS = 3,
};

/* One step, as (cos, sin). */
static const Vec TURN_STEP = {0.9807852804032304, 0.19509032201612825};

double guard_clearance(const Space *space, Body body)
{
    const Vec stop = body_stopping_point(body, space->thrust);
    const double walls = lesser(collide_wall_distance(body.pos), collide_wall_distance(stop));
    const double mines = collide_path_distance(body.pos, stop, space->mines, space->mine_count);
    return lesser(walls - space->ball_radius, mines - space_mine_reach(space));
}

static double clearance_after(const Space *space, Body body, Vec thrust)
{
    return guard_clearance(space, body_advance(body, body_thrust(thrust, space->thrust)));
}

bool guard_accepts(const Space *space, Body body, Vec wish)
{
    return clearance_after(space, body, wish) >= GUARD_MARGIN;
}

/* Bisects between two neighbouring unit directions, and returns the safe direction nearest to
 * `unsafe`. */
static Vec refine(const Space *space, Body body, Vec unsafe, Vec safe)
{
    assert(vec_dot(unsafe, safe) > 0);
    for (int i = 0; i < REFINEMENTS; i++) {
        const Vec middle = vec_unit(vec_add(unsafe, safe));
        if (guard_accepts(space, body, middle))
            safe = middle;
        else
            unsafe = middle;
    }
    return safe;
}

/* Turns an unsafe unit direction in steps, to both sides, until it is safe. Returns false if no
 * direction is. */
static bool find_safe_direction(const Space *space, Body body, Vec wish, Vec *safe)
{
    /* Trying first the side towards which the ball already moves keeps the ball sliding one way. */
    const double first = vec_cross(wish, body.vel) >= 0 ? 1 : -1;
    const Vec turns[2] = {{TURN_STEP.x, first * TURN_STEP.y}, {TURN_STEP.x, -first * TURN_STEP.y}};
    Vec tried[2] = {wish, wish};
    for (int step = 1; step <= TURN_STEPS; step++) {
        if (step == COAST_STEP && guard_accepts(space, body, vec(0, 0))) {
            *safe = vec(0, 0);
            return true;
        }
        for (int side = 0; side < 2; side++) {
            const Vec next = vec_rotate(tried[side], turns[side]);
            if (guard_accepts(space, body, next)) {
                *safe = refine(space, body, tried[side], next);
                return true;
            }
            tried[side] = next;
        }
    }
    return false;
}

/* For when no thrust is safe: returns the brake, or the direction that leaves more clearance than
 * braking. This also moves a ball back out of the margin. */
static Vec least_unsafe_thrust(const Space *space, Body body)
{
    Vec best = body_brake(body, space->thrust);
    double best_clearance = clearance_after(space, body, best);
    Vec direction = vec(1, 0);
    for (int step = 0; step < 2 * TURN_STEPS; step++) {
        const double clearance = clearance_after(space, body, direction);
        if (clearance > best_clearance) {
            best_clearance = clearance;
            best = direction;
        }
        direction = vec_rotate(direction, TURN_STEP);
    }
    return best;
}

Vec guard_thrust(const Space *space, Body body, Vec wish)
{
    if (guard_accepts(space, body, wish))
        return wish;
    const Vec direction = body_thrust(wish, 1);
    Vec safe;
    if (!vec_is_zero(direction) && find_safe_direction(space, body, direction, &safe))
        return safe;
    return least_unsafe_thrust(space, body);
}

/* The classic pilot's protection. These numbers are from the contest team's description. */
#define MIN_NOTICED_SPEED 0.001 /* a lower speed towards a wall is ignored */
#define BRAKING_PADDING 0.015   /* added to the braking distance */
#define SAFETY_FACTOR                                                          \
    1.3 /* multiplies the padded braking distance; a corner would need sqrt(2) \
         */
/* 10^-1.25; below this speed the ball also steers round a mine. */
#define SLOW_SPEED 0.05623413251903491
#define STALL_GAP 0.01 /* this near to a mine, the ball is also pushed towards its target */

static double padded_braking_distance(const Space *space, double speed)
{
    return (speed * speed / (2 * space->thrust) + BRAKING_PADDING) * SAFETY_FACTOR;
}

static bool wall_threatens(const Space *space, double distance, double speed)
{
    return speed > MIN_NOTICED_SPEED && distance <= padded_braking_distance(space, speed);
}

static double axis_push(const Space *space, double pos, double vel)
{
    if (wall_threatens(space, pos, -vel))
        return 1;
    return wall_threatens(space, 1 - pos, vel) ? -1 : 0;
}

Vec protect_walls(const Space *space, Body body)
{
    return vec(axis_push(space, body.pos.x, body.vel.x), axis_push(space, body.pos.y, body.vel.y));
}

static const Vec *nearest_on_course(const Space *space, Body body)
{
    const double range = padded_braking_distance(space, vec_length(body.vel));
    const double reach = space_mine_reach(space);
    const Vec end = vec_step(body.pos, vec_unit(body.vel), range);
    const Vec *nearest = NULL;
    /* An upper bound on the squared distance of a mine that is on course. */
    double within = 2 * (range + reach) * (range + reach);
    for (int i = 0; i < space->mine_count; i++) {
        const Vec apart = vec_sub(space->mines[i], body.pos);
        if (vec_dot(apart, apart) < within && collide_path(body.pos, end, space->mines[i], reach)) {
            within = vec_dot(apart, apart);
            nearest = &space->mines[i];
        }
    }
    return nearest;
}

MineRules protect_mine_rules(const Space *space, Body body)
{
    const Vec *mine = nearest_on_course(space, body);
    if (!mine)
        return (MineRules){0};
    /* The team's description adds the radii to the distance, so that the last rule never applies.
     * Here they are subtracted. */
    const double gap = vec_length(vec_sub(body.pos, *mine)) - space_mine_reach(space);
    return (MineRules){mine, vec_length(body.vel) < SLOW_SPEED, gap < STALL_GAP};
}

Vec protect_mines(const Space *space, Body body, Vec target)
{
    const MineRules rules = protect_mine_rules(space, body);
    if (!rules.mine)
        return vec(0, 0);
    const Vec away = vec_sub(body.pos, *rules.mine);
    const Vec onward = vec_sub(target, body.pos);
    Vec push = away;
    if (rules.slow) {
        const double side = vec_cross(away, onward) >= 0 ? 1 : -1;
        push = vec_add(push, vec_step(away, vec_left(away), side));
    }
    /* The description pushes by the whole vector to the target, which would outweigh `away` and
     * drive the ball into the mine. Here that push is as long as `away`. */
    if (rules.stalling)
        push = vec_step(push, vec_unit(onward), vec_length(away));
    return push;
}

Vec protect_classic(const Space *space, Body body, Vec target, Vec wish)
{
    const Vec push = vec_add(protect_walls(space, body), protect_mines(space, body, target));
    return vec_is_zero(push) ? wish : push;
}
