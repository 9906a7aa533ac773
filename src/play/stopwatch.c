#include "play/stopwatch.h"

#include "engine/vec.h"

#define READING_SECONDS 0.05
#define PAUSE_SECONDS                                                           \
    0.2 /* longer than a busy machine makes us wait, and shorter than any pause \
         */

Stopwatch stopwatch_start(double now)
{
    return (Stopwatch){.read_at = now};
}

void stopwatch_read(Stopwatch *watch, double now)
{
    if (now - watch->read_at < PAUSE_SECONDS)
        watch->seconds += now - watch->read_at;
    watch->read_at = now;
}

double stopwatch_due(const Stopwatch *watch, double limit)
{
    return watch->read_at + lesser(READING_SECONDS, limit - watch->seconds);
}
