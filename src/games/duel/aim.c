#include "games/duel/aim.h"

/* It looks 1.5 s ahead: farther would steer for the player, and not just help. */
enum { LOOKS = 15 };

#define LOOK_SECONDS 0.1
#define NEAR_MISS 0.05    /* about a row at 80x24; a wider miss was meant */
#define GOOD_ENOUGH 0.006 /* well inside the 0.02 at which they touch */

static const Vec MOST_TURN = {0.8191520442889918, 0.573576436351046}; /* 35 degrees */

typedef struct {
    double seconds; /* until the closest approach */
    Vec miss;       /* from the ball to the target, then */
} Approach;

static void consider(Approach *best, Body body, Vec acceleration, Body target)
{
    const Vec offset = vec_sub(target.pos, body.pos);
    const Vec drift = vec_sub(target.vel, body.vel);
    Approach closest = {0, offset};
    for (int look = 1; look <= LOOKS; look++) {
        const double t = look * LOOK_SECONDS;
        const Vec miss = vec_step(vec_step(offset, drift, t), acceleration, -t * t / 2);
        if (vec_dot(miss, miss) < vec_dot(closest.miss, closest.miss))
            closest = (Approach){t, miss};
    }
    if (closest.seconds > 0 && closest.seconds < best->seconds &&
        vec_length(closest.miss) < NEAR_MISS)
        *best = closest;
}

Vec aim_assist(const Duel *duel, int side, Body body, Vec wish)
{
    const Vec acceleration = body_thrust(wish, DUEL_THRUST);
    Approach best = {.seconds = INFINITY};
    for (int i = 0; i < duel->arena.fuel_count; i++)
        consider(&best, body, acceleration, (Body){.pos = duel->arena.fuel[i]});
    if (duel_lead(duel, side) > 0)
        consider(&best, body, acceleration, duel->balls[duel_other(side)].body);
    if (vec_is_zero(acceleration) || vec_length(best.miss) < GOOD_ENOUGH)
        return wish;
    /* s = a t^2 / 2 gives the extra acceleration that closes the gap in time. */
    const Vec ahead = vec_unit(acceleration);
    const Vec needed = vec_step(acceleration, best.miss, 2 / (best.seconds * best.seconds));
    const double sine = clamp(vec_cross(ahead, needed) / DUEL_THRUST, -MOST_TURN.y, MOST_TURN.y);
    return vec_rotate(ahead, vec(sqrt(1 - sine * sine), sine));
}
