#include "engine/rng.h"

#include "engine/angle.h"

#include <assert.h>

/* SplitMix64 (Steele, Lea and Flood, 2014): neighbouring seeds give unrelated streams. */
uint64_t rng_next(Rng *rng)
{
    rng->state += 0x9e3779b97f4a7c15U;
    uint64_t mixed = rng->state;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31);
}

double rng_between(Rng *rng, double low, double high)
{
    /* The top 53 bits fill a double's mantissa exactly. */
    return low + (high - low) * ((double)(rng_next(rng) >> 11) * 0x1p-53);
}

int rng_below(Rng *rng, int count)
{
    assert(count > 0);
    /* Multiply and shift: no division, and a bias of at most count / 2^32. */
    return (int)(((rng_next(rng) >> 32) * (uint64_t)count) >> 32);
}

Vec rng_point(Rng *rng, double low, double high)
{
    const double x = rng_between(rng, low, high);
    const double y = rng_between(rng, low, high);
    return vec(x, y);
}

Vec rng_direction(Rng *rng)
{
    return angle_direction(rng_between(rng, 0, 360));
}

uint64_t rng_hash(uint64_t state, const char *text)
{
    Rng mixer = {state};
    for (; *text; text++)
        mixer.state = rng_next(&mixer) ^ (unsigned char)*text;
    return mixer.state;
}
