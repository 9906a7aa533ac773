/* What one turn of a poll loop waits for: descriptors, a deadline, and always a caught signal. */
#pragma once

#include <poll.h>
#include <stdbool.h>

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

/* Finds out which descriptors are ready, without waiting, and leaves a signal for the next wait. */
void poll_set_look(PollSet *polls);

/* Whether the wait or the look found the descriptor ready, or closed at its other end. */
bool poll_set_ready(const PollSet *polls, int fd);
