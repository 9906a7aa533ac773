#include "games/duel/ace/leg_guess.h"

/* The time starts short and grows by STRETCH, up to 6.5 s: finer steps fit better, and cost
 * more. */
enum { MAX_STRETCHES = 40 };

#define SHORTEST_SECONDS 0.3
#define STRETCH 1.08

static Vec random_arrival(Vec way, Vec onward, Rng *rng)
{
    const Vec blend = vec_step(vec_scale(vec_unit(way), rng_between(rng, 0, 1)), onward, 0.6);
    const Vec scatter = rng_point(rng, -0.7, 0.7);
    return vec_scale(vec_add(blend, scatter), rng_between(rng, 0.03, 0.17));
}

/* With e the way left over at the mean velocity, and c the change of velocity, the cubic's
 * acceleration runs linearly from c/t + 6e/t^2 to c/t - 6e/t^2. Its mean square is
 * c^2/t^2 + 12e^2/t^4, and the time is stretched until the engine can give that. */
void leg_guess_cubic(Leg *leg, Body from, Vec onward, double thrust, Rng *rng)
{
    const Vec way = vec_sub(leg->target, from.pos);
    const Vec arrival = random_arrival(way, onward, rng);
    const Vec change = vec_sub(arrival, from.vel);
    const Vec mean = vec_scale(vec_add(arrival, from.vel), 0.5);
    double t = SHORTEST_SECONDS;
    Vec excess = vec_step(way, mean, -t);
    for (int i = 0; i < MAX_STRETCHES; i++) {
        if (12 * vec_dot(excess, excess) <=
            (thrust * thrust * t * t - vec_dot(change, change)) * t * t)
            break;
        t *= STRETCH;
        excess = vec_step(way, mean, -t);
    }
    const double share = rng_between(rng, 0.2, 0.36);
    const Vec swerve = rng_point(rng, -0.55 * thrust, 0.55 * thrust);
    for (int i = 0; i < LEG_FREE_BURNS; i++) {
        const double phase = (i + 0.5) * share;
        const Vec pull = vec_step(vec_scale(change, 1 / t), excess, (6 - 12 * phase) / (t * t));
        leg->burns[i] = (Burn){vec_unit(vec_step(pull, swerve, i ? -1 : 1)),
                               (int)(share * t * TICKS_PER_SECOND)};
    }
}

void leg_guess_random(Leg *leg, Burn direct, Rng *rng)
{
    /* One direction, split in two, so that annealing can bend it. */
    const Vec direction =
        vec_unit(vec_step(vec_unit(rng_point(rng, -1, 1)), direct.direction, 0.8));
    const int half = (int)(direct.ticks * rng_between(rng, 0.05, 0.45));
    leg->burns[0] = leg->burns[1] = (Burn){direction, half};
}
