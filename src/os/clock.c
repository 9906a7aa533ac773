#include "os/clock.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

enum { SEED_LIMIT = 1000000 };

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void clock_format(char *out, size_t size, const char *format)
{
    const time_t now = time(NULL);
    struct tm local;
    if (!localtime_r(&now, &local) || strftime(out, size, format, &local) == 0)
        out[0] = '\0';
}

bool clock_entropy(void *bytes, size_t count)
{
    return getentropy(bytes, count) == 0;
}

uint64_t clock_seed(void)
{
    uint64_t seed;
    if (!clock_entropy(&seed, sizeof seed))
        seed = (uint64_t)(clock_now() * 1e6);
    return seed % SEED_LIMIT;
}

int clock_processors(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
