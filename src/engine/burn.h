/* A burn is a period of constant thrust. These functions solve burns in closed form, for planners.
 *
 * Under body_advance() a ball stays exactly on the parabola p + (v + a dt / 2) t + a t^2 / 2. So a
 * burn of any length costs the same to compute, and ends where stepping tick by tick would. */
#pragma once

#include "engine/body.h"

typedef struct {
    Vec direction; /* a unit vector */
    int ticks;
} Burn;

/* Returns the body after `ticks` ticks of thrust. A `direction` shorter than 1 gives that share of
 * the thrust. */
static inline Body burn_fly(const Space *space, Body body, Vec direction, double ticks)
{
    const double t = ticks * TICK_SECONDS;
    const double pull = space->thrust * t * (t + TICK_SECONDS) / 2;
    return (Body){vec_step(vec_step(body.pos, body.vel, t), direction, pull),
                  vec_step(body.vel, direction, space->thrust * t)};
}

/* Whether the whole burn keeps off every wall and mine. */
bool burn_is_clear(const Space *space, Body body, Burn burn);

/* Returns the fewest ticks, with their fraction, in which one burn brings the body within `reach`
 * of a fixed target. Walls and mines are ignored. */
double burn_ticks_to(const Space *space, Body body, Vec target, double reach);

/* Returns the burn of `ticks` ticks that ends nearest to the target. */
static inline Burn burn_towards(Body body, Vec target, int ticks)
{
    const Vec coasted = vec_step(body.pos, body.vel, ticks * TICK_SECONDS);
    return (Burn){vec_unit(vec_sub(target, coasted)), ticks};
}
