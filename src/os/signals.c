#include "os/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t caught[NSIG];
static int wake_pipe[2] = {-1, -1};

static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, 0};

static void note(int number)
{
    const int saved = errno;
    caught[number] = 1;
    const ssize_t written = write(wake_pipe[1], "", 1); /* a full pipe is awake enough */
    (void)written;
    errno = saved;
}

static void catch_signal(int number)
{
    if (wake_pipe[0] < 0 && pipe2(wake_pipe, O_CLOEXEC | O_NONBLOCK) < 0)
        wake_pipe[0] = wake_pipe[1] = -1; /* poll is still interrupted */
    const struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

void signals_catch_endings(void)
{
    for (const int *number = ENDINGS; *number; number++) {
        struct sigaction old;
        sigaction(*number, NULL, &old);
        if (*number != SIGHUP || old.sa_handler != SIG_IGN)
            catch_signal(*number);
    }
}

void signals_catch_terminal(void)
{
    catch_signal(SIGWINCH);
    catch_signal(SIGTSTP);
    catch_signal(SIGCONT);
}

void signals_survive_writes(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int signals_ending(void)
{
    for (const int *number = ENDINGS; *number; number++)
        if (caught[*number])
            return *number;
    return 0;
}

bool signals_take(int number)
{
    if (!caught[number])
        return false;
    caught[number] = 0;
    return true;
}

void signals_suspend(void)
{
    signal(SIGTSTP, SIG_DFL);
    kill(0, SIGTSTP);
    catch_signal(SIGTSTP);
}

void signals_reset(void)
{
    sigset_t none;
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
        caught[number] = 0;
    }
    if (wake_pipe[0] >= 0) {
        close(wake_pipe[0]);
        close(wake_pipe[1]);
        wake_pipe[0] = wake_pipe[1] = -1;
    }
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

int signals_descriptor(void)
{
    return wake_pipe[0];
}

void signals_drain(void)
{
    char bytes[64];
    while (read(wake_pipe[0], bytes, sizeof bytes) > 0) {
    }
}
