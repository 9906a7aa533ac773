#include "os/waits.h"

#include "os/clock.h"
#include "os/signals.h"

#include <math.h>

Waits waits_none(void)
{
    Waits waits = {.deadline = INFINITY};
    waits_read(&waits, signals_descriptor());
    return waits;
}

static void add(Waits *waits, int fd, short events)
{
    if (fd >= 0 && waits->count < WAITS_MAX)
        waits->fds[waits->count++] = (struct pollfd){fd, events, 0};
}

void waits_read(Waits *waits, int fd)
{
    add(waits, fd, POLLIN);
}

void waits_write(Waits *waits, int fd)
{
    add(waits, fd, POLLOUT);
}

void waits_until(Waits *waits, double deadline)
{
    waits->deadline = fmin(waits->deadline, deadline);
}

void waits_sleep(Waits *waits)
{
    const double milliseconds = ceil((waits->deadline - clock_now()) * 1000);
    const int timeout = milliseconds > 1e9 ? -1 : (int)fmax(milliseconds, 0);
    if (poll(waits->fds, (nfds_t)waits->count, timeout) < 0 ||
        (waits->fds[0].fd == signals_descriptor() && waits->fds[0].revents))
        signals_drain();
}
