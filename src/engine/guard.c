#include "engine/guard.h"

#include "engine/collide.h"

#include <assert.h>

enum {
    BENDS = 16,      /* steps in half a turn */
    COAST_BEND = 8,  /* from a right angle on, nothing of the wish is left */
    REFINEMENTS = 3, /* each halves the step, to 1.4 degrees; each costs a test of every mine */
};

static const Vec BEND = {0.9807852804032304, 0.19509032201612825}; /* 180 / BENDS degrees */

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

/* Bisects between two neighbouring unit directions. */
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

static bool bend(const Space *space, Body body, Vec wish, Vec *safe)
{
    /* Trying the side towards which the ball already moves first keeps it sliding one way. */
    const double first = vec_cross(wish, body.vel) >= 0 ? 1 : -1;
    const Vec turns[2] = {{BEND.x, first * BEND.y}, {BEND.x, -first * BEND.y}};
    Vec tried[2] = {wish, wish};
    for (int step = 1; step <= BENDS; step++) {
        if (step == COAST_BEND && guard_accepts(space, body, vec(0, 0))) {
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

/* Braking, unless some direction leaves more room. This also works a ball out of the margin. */
static Vec escape(const Space *space, Body body)
{
    Vec best = body_brake(body, space->thrust);
    double most = clearance_after(space, body, best);
    Vec direction = vec(1, 0);
    for (int step = 0; step < 2 * BENDS; step++) {
        const double clearance = clearance_after(space, body, direction);
        if (clearance > most) {
            most = clearance;
            best = direction;
        }
        direction = vec_rotate(direction, BEND);
    }
    return best;
}

Vec guard_thrust(const Space *space, Body body, Vec wish)
{
    if (guard_accepts(space, body, wish))
        return wish;
    const Vec direction = body_thrust(wish, 1);
    Vec safe;
    if (!vec_is_zero(direction) && bend(space, body, direction, &safe))
        return safe;
    return escape(space, body);
}
