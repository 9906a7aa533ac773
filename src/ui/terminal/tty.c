#include "ui/terminal/tty.h"

#include "os/clock.h"
#include "os/descriptor.h"
#include "os/signals.h"
#include "os/terminal.h"

#include <signal.h>
#include <string.h>

#define CRASH_TIMEOUT_SECONDS 1.0

/* Static, because the crash handler has no other way to reach it. */
static struct {
    volatile sig_atomic_t entered;
    bool ansi;
    Modes modes;
    const char *exit_bytes;
} tty;

bool tty_check(Error *error)
{
    const bool input = descriptor_is_terminal(DESCRIPTOR_INPUT);
    if (input && descriptor_is_terminal(DESCRIPTOR_OUTPUT))
        return true;
    return error_set(error,
                     "standard %s is not a terminal; over SSH use `ssh -t`, or use "
                     "`spaceballs match`, which needs no screen",
                     input ? "output" : "input");
}

static void send_by(const char *text, double deadline)
{
    for (long written = 0; *text; text += written) {
        written = terminal_write(text, strlen(text));
        if (written < 0 || (written == 0 && !terminal_await_room(deadline)))
            return;
    }
}

/* A terminal answers in order, so its reply to CSI c, "ESC [ ? ... c", is the last thing owed. */
static void swallow_replies(double deadline)
{
    bool in_reply = false;
    unsigned char previous = 0;
    unsigned char bytes[256];
    for (int count = 0; count >= 0 && terminal_await_input(deadline);) {
        count = terminal_read(bytes, sizeof bytes);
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
    if (tty.ansi) {
        send_by("\033[c", deadline);
        swallow_replies(deadline);
        send_by("\033[m", deadline + last_words_seconds);
    }
    terminal_drop_input();
    send_by(tty.exit_bytes, deadline + last_words_seconds);
    terminal_restore();
    tty.modes = (Modes){0};
}

static void restore_after_crash(void)
{
    restore("", CRASH_TIMEOUT_SECONDS);
}

void tty_enter(const char *exit_bytes, bool ansi)
{
    if (!tty.entered)
        terminal_remember();
    tty.exit_bytes = exit_bytes;
    tty.ansi = ansi;
    tty.entered = true;
    signals_on_crash(restore_after_crash);
    terminal_make_raw();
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
    restore(buffer_text(pending), timeout);
    signals_on_crash(NULL);
}

StreamStatus tty_send(Buffer *pending)
{
    const long written = pending->size ? terminal_write(pending->data, pending->size) : 0;
    if (written < 0)
        return STREAM_CLOSED;
    buffer_drop_front(pending, (size_t)written);
    return pending->size ? STREAM_WAITING : STREAM_OK;
}
