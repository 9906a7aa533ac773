#include "os/poll_set.h"

#include "os/clock.h"
#include "os/signals.h"

#include <assert.h>
#include <math.h>

PollSet poll_set_new(void)
{
    PollSet polls = {.deadline = INFINITY};
    poll_set_read(&polls, signals_descriptor());
    return polls;
}

static void add(PollSet *polls, int fd, short events)
{
    assert(polls->count < POLL_SET_CAPACITY);
    if (fd >= 0)
        polls->fds[polls->count++] = (struct pollfd){fd, events, 0};
}

void poll_set_read(PollSet *polls, int fd)
{
    add(polls, fd, POLLIN);
}

void poll_set_write(PollSet *polls, int fd)
{
    add(polls, fd, POLLOUT);
}

void poll_set_until(PollSet *polls, double deadline)
{
    polls->deadline = fmin(polls->deadline, deadline);
}

void poll_set_wait(PollSet *polls)
{
    /* Rounded up, since waking early would only spin until the deadline. Calling ceil() would map
     * another 64 kB of the maths library into every game. */
    const double milliseconds = (polls->deadline - clock_now()) * 1000 + 1;
    const int timeout = milliseconds > 1e9 ? -1 : (int)fmax(milliseconds, 0);
    if (poll(polls->fds, (nfds_t)polls->count, timeout) < 0 ||
        (polls->fds[0].fd == signals_descriptor() && polls->fds[0].revents))
        signals_drain();
}

void poll_set_look(PollSet *polls)
{
    poll(polls->fds, (nfds_t)polls->count, 0);
}

bool poll_set_ready(const PollSet *polls, int fd)
{
    for (int i = 0; i < polls->count; i++)
        if (polls->fds[i].fd == fd)
            return polls->fds[i].revents != 0;
    return false;
}
