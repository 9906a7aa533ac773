#include "os/signals.h"

#include "os/descriptor.h"
#include "text/util.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

enum {
    SIGNAL_LIMIT = 129, /* above every system's; NSIG leaves out FreeBSD's real-time signals */
    CRASH_STACK_BYTES = 65536,
};

/* Each list ends with 0. */
static const int END_REQUESTS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, 0};
static const int TERMINAL[] = {
    [SIGNAL_RESIZE] = SIGWINCH, [SIGNAL_SUSPEND] = SIGTSTP, [SIGNAL_CONTINUE] = SIGCONT, 0};
static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGSYS, SIGTRAP, 0};

/* The signals that by default do not end a process. Every signal that is in none of these lists
 * does. */
static const int HARMLESS[] = {
    SIGCHLD, SIGURG, SIGTTIN, SIGTTOU,
#ifdef SIGINFO /* on macOS and the BSDs, where SIGIO is harmless too */
    SIGINFO, SIGIO,
#endif
    0,
};

static volatile sig_atomic_t caught[SIGNAL_LIMIT];
static volatile sig_atomic_t ending;
static int wake_pipe[2] = {-1, -1};

static void (*volatile crash_hook)(void);
static struct sigaction before_crash_hook[COUNT_OF(CRASHES)];

static bool is_among(const int *list, int number)
{
    while (*list && *list != number)
        list++;
    return *list != 0;
}

static void record_signal(int number)
{
    const int saved = errno;
    caught[number] = 1;
    if (!ending && !is_among(TERMINAL, number))
        ending = number;
    const ssize_t written =
        write(wake_pipe[1], "", 1); /* if the pipe is full, poll() wakes anyway */
    (void)written;
    errno = saved;
}

static void catch_signal(int number)
{
    if (wake_pipe[0] < 0 && descriptor_pipe(wake_pipe)) { /* if not, poll is still interrupted */
        descriptor_set_nonblocking(wake_pipe[0]);
        descriptor_set_nonblocking(wake_pipe[1]);
    }
    const struct sigaction action = {.sa_handler = record_signal, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

static bool has_action(int number, void (*action)(int))
{
    struct sigaction old;
    return sigaction(number, NULL, &old) == 0 && old.sa_handler == action;
}

void signals_catch_endings(void)
{
    for (const int *number = END_REQUESTS; *number; number++)
        if (*number != SIGHUP || has_action(*number, SIG_DFL))
            catch_signal(*number);
}

void signals_catch_fatal(void)
{
    for (int number = 1; number < SIGNAL_LIMIT; number++)
        if (has_action(number, SIG_DFL) && !is_among(TERMINAL, number) &&
            !is_among(CRASHES, number) && !is_among(HARMLESS, number))
            catch_signal(number);
}

void signals_catch_terminal(void)
{
    signals_catch_fatal();
    for (const int *number = TERMINAL; *number; number++)
        catch_signal(*number);
}

void signals_catch_continue(void)
{
    catch_signal(TERMINAL[SIGNAL_CONTINUE]);
}

static void crash(int number)
{
    void (*const handler)(void) = crash_hook;
    signals_on_crash(NULL);
    if (handler)
        handler();
    raise(number);
}

void signals_on_crash(void (*handler)(void))
{
    static char spare_stack[CRASH_STACK_BYTES]; /* the crash may be the stack overflowing */
    const struct sigaction action = {.sa_handler = crash, .sa_flags = SA_ONSTACK};
    stack_t present;
    if (handler && sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    for (int i = 0; CRASHES[i]; i++) {
        if (handler && !crash_hook)
            sigaction(CRASHES[i], &action, &before_crash_hook[i]);
        else if (!handler && crash_hook)
            sigaction(CRASHES[i], &before_crash_hook[i], NULL);
    }
    crash_hook = handler;
}

void signals_ignore_write_errors(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int signals_ending(void)
{
    return (int)ending;
}

void signals_die_if_fatal(void)
{
    const int number = signals_ending();
    if (number && !is_among(END_REQUESTS, number)) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

bool signals_take(TerminalSignal which)
{
    if (!caught[TERMINAL[which]])
        return false;
    caught[TERMINAL[which]] = 0;
    return true;
}

void signals_raise(TerminalSignal which)
{
    raise(TERMINAL[which]);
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
    for (int number = 1; number < SIGNAL_LIMIT; number++) {
        if (number != SIGHUP || !has_action(number, SIG_IGN))
            signal(number, SIG_DFL);
        caught[number] = 0;
    }
    ending = 0;
    crash_hook = NULL;
    descriptor_close(&wake_pipe[0]);
    descriptor_close(&wake_pipe[1]);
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
