#include "os/clock.h"

#include <time.h>

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_now(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double clock_date(void)
{
    return seconds_on(CLOCK_REALTIME);
}

void clock_format(char *out, size_t size, const char *format, double date)
{
    const time_t moment = (time_t)date;
    struct tm local;
    if (!localtime_r(&moment, &local) || strftime(out, size, format, &local) == 0)
        out[0] = '\0';
}

void clock_sleep(double seconds)
{
    const time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}
