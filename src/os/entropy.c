#include "os/entropy.h"

#include "os/clock.h"

#include <unistd.h>
#if __has_include(<sys/random.h>) /* where macOS declares getentropy() */
#include <sys/random.h>
#endif

bool entropy_fill(void *bytes, size_t count)
{
    return getentropy(bytes, count) == 0;
}

uint64_t entropy_secret_seed(void)
{
    uint64_t seed;
    if (!entropy_fill(&seed, sizeof seed)) /* a game is better than none, so the time will do */
        seed = (uint64_t)(clock_now() * 1e6);
    return seed % UINT64_C(1000000000000000);
}

uint64_t entropy_seed(void)
{
    return entropy_secret_seed() % (ENTROPY_MAX_SEED + 1);
}
