/* A library for LD_PRELOAD that runs the game in simulated time: whenever it would sleep, the clock
 * jumps instead. So a minute of play takes a moment, and comes out the same however busy the
 * machine is. The library also stands in for a terminal that answers queries at once.
 *
 * The folder $SIMULATION holds `keys`, with a time in seconds and a byte's number on each line. The
 * game is ended at the time of the last line. Each write to the terminal is added to `frames`, as a
 * line with its time and size, and then its bytes. */
#include <assert.h>
#include <dlfcn.h>
#include <math.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { START_SECONDS = 1000, PATH_SIZE = 4096, LINE_SIZE = 64, REPLIES_SIZE = 256 };

/* The status, and synchronized output, which adds some bytes to each frame. */
static const struct {
    const char *query, *reply;
} ANSWERS[] = {{"\033[5n", "\033[0n"}, {"\033[?2026$p", "\033[?2026;2$y"}};

static pid_t game; /* its background jobs keep the real time */
static double now;
static FILE *keys, *frames;
static double key_time;
static char key;
static char replies[REPLIES_SIZE]; /* those that the game has not yet read */

static FILE *open_in_folder(const char *name, const char *mode)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", getenv("SIMULATION"), name);
    FILE *file = fopen(path, mode);
    if (!file)
        abort();
    setbuf(file, NULL); /* or a background job would move the file's position as it exits */
    return file;
}

static void next_key(void)
{
    char line[LINE_SIZE];
    char *rest = NULL;
    if (!fgets(line, sizeof line, keys))
        _exit(EXIT_SUCCESS);
    key_time = strtod(line, &rest);
    key = (char)strtol(rest, NULL, 10);
}

__attribute__((constructor)) static void start(void)
{
    game = getpid();
    keys = open_in_folder("keys", "r");
    frames = open_in_folder("frames", "w");
    next_key();
}

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    if (clock_id != CLOCK_MONOTONIC || getpid() != game)
        return REAL(clock_gettime)(clock_id, tp);
    *tp = (struct timespec){START_SECONDS + (time_t)now, (long)((now - floor(now)) * 1e9)};
    return 0;
}

int poll(struct pollfd *fds, nfds_t nfds, int timeout)
{
    const int ready = REAL(poll)(fds, nfds, 0);
    struct pollfd *input = NULL;
    for (nfds_t i = 0; i < nfds; i++)
        input = fds[i].fd == STDIN_FILENO ? &fds[i] : input;
    if (!input || getpid() != game)
        return REAL(poll)(fds, nfds, timeout);
    if (ready == 0 && !replies[0])
        now = fmax(now, timeout < 0 ? key_time : fmin(key_time, now + timeout / 1000.0));
    const bool typed = replies[0] || now >= key_time;
    input->revents = typed ? POLLIN : 0;
    return ready + typed;
}

ssize_t read(int fd, void *buf, size_t nbytes)
{
    if (fd != STDIN_FILENO || getpid() != game)
        return REAL(read)(fd, buf, nbytes);
    char *bytes = buf;
    assert(nbytes >= sizeof replies);
    size_t count = (size_t)(stpcpy(bytes, replies) - bytes);
    replies[0] = '\0';
    for (; now >= key_time && count < nbytes; next_key())
        bytes[count++] = key;
    return (ssize_t)count;
}

ssize_t write(int fd, const void *buf, size_t n)
{
    if (fd != STDOUT_FILENO || getpid() != game)
        return REAL(write)(fd, buf, n);
    for (size_t at = 0; at < n; at++) {
        for (size_t i = 0; i < sizeof ANSWERS / sizeof *ANSWERS; i++) {
            const size_t length = strlen(ANSWERS[i].query);
            if (at + length <= n && memcmp((const char *)buf + at, ANSWERS[i].query, length) == 0)
                strncat(replies, ANSWERS[i].reply, sizeof replies - strlen(replies) - 1);
        }
    }
    fprintf(frames, "%.4f %zu\n", now, n);
    fwrite(buf, 1, n, frames);
    return (ssize_t)n;
}
