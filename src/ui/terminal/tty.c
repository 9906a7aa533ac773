#include "ui/terminal/tty.h"

#include "os/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* A window's size is the peer's to claim, so it is capped to bound the memory. */
enum { LARGEST_WIDTH = 1000, LARGEST_HEIGHT = 500, CRASH_STACK_BYTES = 65536 };

#define CRASH_TIMEOUT_SECONDS 1.0

static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

/* Static, because the crash handler has no other way to reach it. */
static struct {
    volatile sig_atomic_t entered;
    struct termios cooked;
    int file_flags;
    Modes modes;
    const char *exit_bytes;
    struct sigaction previous[COUNT_OF(CRASHES)];
} tty;

bool tty_check(Error *error)
{
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        return true;
    return error_set(error,
                     "standard %s is not a terminal; over SSH use `ssh -t`, or use "
                     "`spaceballs match`, which needs no screen",
                     isatty(STDIN_FILENO) ? "output" : "input");
}

/* The shell shares the open file, so it is non-blocking only for the moment of the write. */
static ssize_t write_now(const char *bytes, size_t count)
{
    const int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    const ssize_t written = write(STDOUT_FILENO, bytes, count);
    const bool full = written < 0 && (errno == EAGAIN || errno == EINTR);
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    return full ? 0 : written;
}

static bool await(int fd, short events, double deadline)
{
    const double left = deadline - clock_now();
    return left > 0 && poll(&(struct pollfd){fd, events, 0}, 1, (int)(left * 1000) + 1) != 0;
}

static void send_by(const char *text, double deadline)
{
    for (ssize_t written = 0; *text; text += written) {
        written = write_now(text, strlen(text));
        if (written < 0 || (written == 0 && !await(STDOUT_FILENO, POLLOUT, deadline)))
            return;
    }
}

int tty_receive(unsigned char *bytes, int size)
{
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) <= 0)
        return 0;
    const ssize_t count = read(STDIN_FILENO, bytes, (size_t)size);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    return count > 0 ? (int)count : -1;
}

/* A terminal answers in order, so its reply to CSI c, "ESC [ ? ... c", is the last thing owed. */
static void swallow_replies(double deadline)
{
    bool in_reply = false;
    unsigned char previous = 0;
    unsigned char bytes[256];
    for (int count = 0; count >= 0 && await(STDIN_FILENO, POLLIN, deadline);) {
        count = tty_receive(bytes, sizeof bytes);
        for (int i = 0; i < count; previous = bytes[i++]) {
            if (in_reply && bytes[i] == 'c')
                return;
            in_reply = (previous == '[' && bytes[i] == '?') ||
                       (in_reply && bytes[i] >= '0' && bytes[i] <= ';');
        }
    }
}

static const char *extended_switch(bool on)
{
    return on ? "\033[?1004h\033[?2004h" : "\033[?1004l\033[?2004l";
}

static const char *mouse_switch(bool on)
{
    return on ? "\033[?1002h\033[?1006h" : "\033[?1002l\033[?1006l";
}

static const char *holds_switch(bool on)
{
    return on ? "\033[>15u\033[?u" : "\033[<u";
}

/* Safe in a signal handler. */
static void restore(const char *pending, double timeout)
{
    const double deadline = clock_now() + timeout;
    const double last_words_seconds = 0.2;
    if (!tty.entered)
        return;
    tty.entered = false;
    send_by(pending, deadline);
    send_by(tty.modes.holds ? holds_switch(false) : "", deadline);
    send_by(tty.modes.mouse ? mouse_switch(false) : "", deadline);
    send_by(tty.modes.extended ? extended_switch(false) : "", deadline);
    send_by("\033[c", deadline);
    swallow_replies(deadline);
    tcflush(STDIN_FILENO, TCIFLUSH);
    send_by("\033[m", deadline + last_words_seconds);
    send_by(tty.exit_bytes, deadline + last_words_seconds);
    tcsetattr(STDIN_FILENO, TCSANOW, &tty.cooked);
    fcntl(STDOUT_FILENO, F_SETFL, tty.file_flags); /* a crash may have cut write_now() short */
    tty.modes = (Modes){0};
}

static void release_crashes(void)
{
    for (int i = 0; i < COUNT_OF(CRASHES); i++)
        sigaction(CRASHES[i], &tty.previous[i], NULL);
}

static void crash(int number)
{
    release_crashes();
    restore("", CRASH_TIMEOUT_SECONDS);
    raise(number);
}

static void catch_crashes(void)
{
    static char spare_stack[CRASH_STACK_BYTES]; /* the crash may be the stack overflowing */
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    for (int i = 0; i < COUNT_OF(CRASHES); i++)
        sigaction(CRASHES[i], &(struct sigaction){.sa_handler = crash, .sa_flags = SA_ONSTACK},
                  &tty.previous[i]);
}

void tty_enter(const char *exit_bytes)
{
    if (!tty.entered) {
        tcdrain(STDOUT_FILENO); /* in the background this stops us, until the terminal is ours */
        tcgetattr(STDIN_FILENO, &tty.cooked);
        tty.file_flags = fcntl(STDOUT_FILENO, F_GETFL);
        catch_crashes();
    }
    struct termios raw = tty.cooked;
    cfmakeraw(&raw);
    raw.c_cflag = tty.cooked.c_cflag; /* a serial line keeps its framing */
    tty.exit_bytes = exit_bytes;
    tty.entered = true;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

void tty_set_modes(Modes modes, Buffer *out)
{
    if (modes.extended != tty.modes.extended)
        buffer_put(out, extended_switch(modes.extended));
    if (modes.mouse != tty.modes.mouse)
        buffer_put(out, mouse_switch(modes.mouse));
    if (modes.holds != tty.modes.holds)
        buffer_put(out, holds_switch(modes.holds));
    tty.modes = modes;
}

void tty_leave(const Buffer *pending, double timeout)
{
    if (tty.entered)
        release_crashes();
    restore(buffer_text(pending), timeout);
}

StreamStatus tty_send(Buffer *pending)
{
    const ssize_t written = pending->size ? write_now(pending->data, pending->size) : 0;
    if (written < 0)
        return STREAM_CLOSED;
    buffer_drop_front(pending, (size_t)written);
    return pending->size ? STREAM_WAITING : STREAM_OK;
}

void tty_size(int *width, int *height)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
        *width = int_min(size.ws_col, LARGEST_WIDTH);
        *height = int_min(size.ws_row, LARGEST_HEIGHT);
    }
}
