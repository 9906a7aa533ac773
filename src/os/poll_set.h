/* What one turn of a poll loop waits for: descriptors, a deadline, and always a caught signal. */
#pragma once

#include <poll.h>

enum { POLL_SET_CAPACITY = 128 };

typedef struct {
    struct pollfd fds[POLL_SET_CAPACITY];
    int count;
    double deadline; /* a clock_now() time */
} PollSet;

PollSet poll_set_new(void);

/* A negative descriptor is ignored. */
void poll_set_read(PollSet *polls, int fd);
void poll_set_write(PollSet *polls, int fd);
void poll_set_until(PollSet *polls, double deadline);

void poll_set_wait(PollSet *polls);
