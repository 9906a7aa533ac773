#include "engine/body.h"

#include <assert.h>

#define RESTING_SPEED 1e-12 /* the rounding error that an exact stop can leave */

Vec body_thrust(Vec direction, double strength)
{
    double length = vec_length(direction);
    if (length <= BODY_COAST_LENGTH)
        return vec(0, 0);
    if (isinf(length)) { /* the squares overflowed; a power of two scales exactly */
        direction = vec_scale(direction, 0x1p-600);
        length = vec_length(direction);
    }
    return vec(direction.x / length * strength, direction.y / length * strength);
}

Vec body_brake(Body body, double strength)
{
    assert(strength > 0);
    const double speed = vec_length(body.vel);
    /* The ticks of full braking that would stop the body, with their fraction. */
    const double ticks = speed / (strength * TICK_SECONDS);
    if (speed < RESTING_SPEED)
        return vec(0, 0);
    const Vec back = vec_scale(body.vel, -1 / speed);
    if (ticks >= 2 || fabs(ticks - 1) < 1e-9)
        return back;
    /* The engine has no half power, so the remainder takes two ticks, angled so that their
     * sideways parts cancel: the legs of an isosceles triangle over the velocity. */
    const double along = ticks / 2;
    return vec_rotate(back, vec(along, sqrt(1 - along * along)));
}

Vec body_stopping_point(Body body, double strength)
{
    const double speed = vec_length(body.vel);
    const double loss = strength * TICK_SECONDS;
    if (speed <= loss)
        return body.pos;
    /* The sum of (speed - k * loss) * dt over the whole ticks of braking. */
    const double ticks = floor(speed / loss);
    const double distance = TICK_SECONDS * ticks * (speed - loss * (ticks + 1) / 2);
    return vec_step(body.pos, body.vel, distance / speed);
}
