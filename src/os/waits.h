/* What one turn of a poll loop waits for: descriptors, a deadline, and always a caught signal. */
#pragma once

#include <poll.h>

enum { WAITS_MAX = 32 };

typedef struct {
    struct pollfd fds[WAITS_MAX];
    int count;
    double deadline; /* on the clock of clock_now() */
} Waits;

Waits waits_none(void);

/* A negative descriptor is ignored. */
void waits_read(Waits *waits, int fd);
void waits_write(Waits *waits, int fd);
void waits_until(Waits *waits, double deadline);

void waits_sleep(Waits *waits);
