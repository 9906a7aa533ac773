/* A burn is a stretch of constant thrust. These solve one in closed form, for planners.
 *
 * Under body_advance() a ball stays exactly on the parabola p + (v + a dt / 2) t + a t^2 / 2, so
 * a burn of any length costs the same to work out, and lands where the ticks would. */
#pragma once

#include "engine/body.h"
#include "engine/space.h"

typedef struct {
    Vec direction; /* a unit vector */
    int ticks;
} Burn;

static inline Body burn_fly(const Space *space, Body body, Vec direction, double ticks)
{
    const double t = ticks * TICK_SECONDS;
    const double pull = space->thrust * t * (t + TICK_SECONDS) / 2;
    return (Body){vec_step(vec_step(body.pos, body.vel, t), direction, pull),
                  vec_step(body.vel, direction, space->thrust * t)};
}

/* Whether the whole burn keeps off every wall and mine. */
bool burn_is_clear(const Space *space, Body body, Burn burn);

/* The fewest ticks, with their fraction, in which one burn comes within `reach` of a still point.
 * Walls and mines are ignored. */
double burn_ticks_to(const Space *space, Body body, Vec target, double reach);

/* The burn of that length which ends nearest to the point. */
static inline Burn burn_towards(Body body, Vec target, int ticks)
{
    const Vec coasted = vec_step(body.pos, body.vel, ticks * TICK_SECONDS);
    return (Burn){vec_unit(vec_sub(target, coasted)), ticks};
}
