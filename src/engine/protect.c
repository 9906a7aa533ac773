#include "engine/protect.h"

#include "engine/collide.h"

#include <stddef.h>

/* The description's own numbers. */
#define NOTICED_SPEED 0.001            /* towards a wall; anything slower is ignored */
#define BUFFER 0.015                   /* added to the braking distance */
#define SAFETY_FACTOR 1.3              /* on that sum; a corner would need sqrt(2) */
#define SLOW_SPEED 0.05623413251903491 /* 10^-1.25; below it the ball also steers round a mine */
#define STALL_GAP 0.01                 /* to a mine; within it the ball is also pushed on */

static double padded_braking_distance(const Space *space, double speed)
{
    return (speed * speed / (2 * space->thrust) + BUFFER) * SAFETY_FACTOR;
}

static bool wall_threatens(const Space *space, double distance, double speed)
{
    return speed > NOTICED_SPEED && distance <= padded_braking_distance(space, speed);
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
    double within = 2 * (range + reach) * (range + reach); /* squared, and generous */
    for (int i = 0; i < space->mine_count; i++) {
        const Vec apart = vec_sub(space->mines[i], body.pos);
        if (vec_dot(apart, apart) < within && collide_path(body.pos, end, space->mines[i], reach)) {
            within = vec_dot(apart, apart);
            nearest = &space->mines[i];
        }
    }
    return nearest;
}

Vec protect_mines(const Space *space, Body body, Vec target)
{
    const Vec *mine = nearest_on_course(space, body);
    if (!mine)
        return vec(0, 0);
    const Vec away = vec_sub(body.pos, *mine);
    const Vec onward = vec_sub(target, body.pos);
    Vec push = away;
    if (vec_length(body.vel) < SLOW_SPEED) {
        const double side = vec_cross(away, onward) >= 0 ? 1 : -1;
        push = vec_add(push, vec_step(away, vec_left(away), side));
    }
    /* This differs from the description twice. That adds the radii to the distance, so its branch
     * never fires; here they are subtracted. And its push is the whole vector to the target, which
     * would outweigh `away` and drive the ball into the mine; this one is as long as `away`. */
    if (vec_length(away) - space_mine_reach(space) < STALL_GAP) {
        push = vec_step(push, vec_unit(onward), vec_length(away));
    }
    return push;
}

Vec protect_classic(const Space *space, Body body, Vec target, Vec wish)
{
    const Vec push = vec_add(protect_walls(space, body), protect_mines(space, body, target));
    return vec_is_zero(push) ? wish : push;
}
