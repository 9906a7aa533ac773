#include "games/bounce/pilot.h"

#include "engine/rng.h"
#include "games/bounce/rules.h"

enum { PAUSE_TICKS = 60, SANDBOX_THROW_TICKS = 400 };

static Command fly(void *memory, const void *state, int seat)
{
    const Bounce *bounce = state;
    int *waited = memory;
    Rng rng = {(uint64_t)bounce->throws};
    (void)seat;
    *waited += !bounce->flying || bounce_is_sandbox(bounce);
    if (*waited < (bounce->flying ? SANDBOX_THROW_TICKS : PAUSE_TICKS))
        return (Command){0};
    *waited = 0;
    Vec target = rng_point(&rng, 0.3, 0.95);
    for (int i = bounce->level.fuel_count - 1; i >= 0; i--)
        if (!bounce_has_taken(bounce, i))
            target = bounce->level.fuel[i];
    /* target = pos + velocity * t - gravity * t * t / 2 */
    const double seconds = rng_between(&rng, 0.3, 0.9);
    const Vec straight = vec_scale(vec_sub(target, bounce->ball.pos), 1 / seconds);
    return (Command){vec_step(straight, vec(0, bounce->level.physics.gravity), seconds / 2),
                     .buttons = BOUNCE_THROW};
}

const BuiltinPilot BOUNCE_LOBBER = {"lobber", "lobs the ball at the fuel", fly, sizeof(int)};
