#include "engine/aim.h"

/* It looks 1.5 s ahead: farther would steer for the player, and not just help. */
enum { LOOKS = 15 };

#define LOOK_SECONDS 0.1
#define GOOD_ENOUGH 0.006 /* well inside the 0.02 at which the smallest things touch */

static const Vec MAX_TURN = {0.8191520442889918, 0.573576436351046}; /* 35 degrees */

void aim_consider(Aim *aim, Body target)
{
    const Vec acceleration = body_thrust(aim->wish, aim->strength);
    const Vec offset = vec_sub(target.pos, aim->body.pos);
    const Vec drift = vec_sub(target.vel, aim->body.vel);
    Vec closest = offset;
    double seconds = 0;
    for (int look = 1; look <= LOOKS; look++) {
        const double t = look * LOOK_SECONDS;
        const Vec miss = vec_step(vec_step(offset, drift, t), acceleration, -t * t / 2);
        if (vec_dot(miss, miss) < vec_dot(closest, closest)) {
            closest = miss;
            seconds = t;
        }
    }
    if (seconds > 0 && (aim->seconds == 0 || seconds < aim->seconds) &&
        vec_length(closest) < aim->near_miss) {
        aim->seconds = seconds;
        aim->miss = closest;
    }
}

Vec aim_thrust(const Aim *aim)
{
    const Vec acceleration = body_thrust(aim->wish, aim->strength);
    if (vec_is_zero(acceleration) || vec_length(aim->miss) < GOOD_ENOUGH)
        return aim->wish;
    /* s = a t^2 / 2 gives the extra acceleration that closes the gap in time. */
    const Vec ahead = vec_unit(acceleration);
    const Vec needed = vec_step(acceleration, aim->miss, 2 / (aim->seconds * aim->seconds));
    const double sine = clamp(vec_cross(ahead, needed) / aim->strength, -MAX_TURN.y, MAX_TURN.y);
    return vec_rotate(ahead, vec(sqrt(1 - sine * sine), sine));
}
