#include "games/bounce/bounce.h"

#include "engine/rng.h"
#include "games/bounce/throws.h"

enum { PAUSE_TICKS = 60, SANDBOX_THROW_TICKS = 400 };

/* The pilot's memory. While the ball rests, the pilot simulates one lob in each tick and keeps the
 * best, so that thinking delays no frame. */
typedef struct {
    int waited_ticks;
    Vec best;
    double score;
} PilotMemory;

static Vec choose_target(const Bounce *bounce, Rng *rng)
{
    const int count = bounce->level.fuel_count;
    const int first = count > 0 ? rng_below(rng, 2 * count) : 0;
    /* Half of the lobs go to a random point, since the way to the fuel may lead round a
     * platform. */
    for (int i = 0; first < count && i < count; i++)
        if (!bounce_has_taken(bounce, (first + i) % count))
            return bounce->level.fuel[(first + i) % count];
    return rng_point(rng, 0.05, 0.95);
}

static Vec random_lob(const Bounce *bounce, int attempt)
{
    Rng rng = {(uint64_t)(bounce->throws * SANDBOX_THROW_TICKS + attempt)};
    const Vec target = choose_target(bounce, &rng);
    /* Solves target = pos + velocity * t - gravity * t * t / 2 for the velocity. */
    const double seconds = rng_between(&rng, 0.3, 0.9);
    const Vec straight = vec_scale(vec_sub(target, bounce->ball.pos), 1 / seconds);
    return vec_limit(vec_step(straight, vec(0, bounce->level.physics.gravity), seconds / 2),
                     level_shot_velocity((Shot){0, SHOT_FULL_POWER}).x);
}

/* Simulates a throw, and scores it by the fuel taken, less the throws that it costs. Distance
 * counts a little too, since a new place brings new chances. */
static double score_throw(const Bounce *bounce, Vec velocity)
{
    Bounce trial = *bounce;
    throw_watch(&trial, velocity, NULL, NULL);
    return trial.tally.throw_fuel - 0.5 * trial.throws +
           0.2 * vec_distance(trial.ball.pos, bounce->ball.pos);
}

static Command fly(void *self, const void *state, int seat)
{
    const Bounce *bounce = state;
    const bool sandbox = bounce_is_sandbox(bounce);
    PilotMemory *memory = self;
    (void)seat;
    if ((bounce->flying && !sandbox) || bounce_cleared(bounce))
        return (Command){0};
    const Vec lob = random_lob(bounce, memory->waited_ticks);
    const double score = sandbox ? 0 : score_throw(bounce, lob);
    if (memory->waited_ticks == 0 || score > memory->score)
        *memory = (PilotMemory){memory->waited_ticks, lob, score};
    if (++memory->waited_ticks < (bounce->flying ? SANDBOX_THROW_TICKS : PAUSE_TICKS))
        return (Command){0};
    memory->waited_ticks = 0;
    return (Command){sandbox ? lob : memory->best, .buttons = BOUNCE_THROW};
}

const BuiltinPilot BOUNCE_LOBBER = {"lobber", "lobs the ball at the fuel", fly,
                                    sizeof(PilotMemory)};
