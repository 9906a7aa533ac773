#include "ui/terminal/tty.h"

#include "engine/vec.h"
#include "os/clock.h"
#include "os/descriptor.h"
#include "os/signals.h"
#include "os/terminal.h"
#include "ui/terminal/decoder.h"

#include <signal.h>
#include <string.h>

/* An exit waits for the last reply for a round trip, plus the time that a very slow link needs for
 * the bytes in flight. The reply ends the wait, so only a dead link costs all of that time. */
#define ROUND_TRIP_SECONDS 2.0
#define MIN_LINK_BYTES_PER_SECOND 400.0
#define MAX_DELIVERY_SECONDS 60.0
#define MIN_EXIT_SECONDS 0.3   /* all that a terminal which never replies is given */
#define EXIT_BYTES_SECONDS 0.2 /* for writing the last bytes, once that wait is over */

/* This is static because the crash handler has no other way to reach it. */
static struct {
    volatile sig_atomic_t entered, has_replied, bytes_in_flight;
    double entered_at;
    double progress_at; /* when the link last delivered bytes, or last had none to deliver */
    bool ansi;
    TtyModes modes;
    const char *exit_bytes;
} tty;

bool tty_check(Error *error)
{
    const bool input = descriptor_is_terminal(DESCRIPTOR_INPUT);
    if (input && descriptor_is_terminal(DESCRIPTOR_OUTPUT))
        return true;
    return error_set(error,
                     "standard %s is not a terminal; over SSH use `ssh -C -t`, or use "
                     "`spaceballs match`, which needs no screen",
                     input ? "output" : "input");
}

static void send_before(const char *text, double deadline)
{
    for (long written = 0; *text; text += written) {
        written = terminal_write(text, strlen(text));
        if (written < 0 || (written == 0 && !terminal_await_writable(deadline)))
            return;
    }
}

/* Returns when an exit that began at `start` stops waiting for the terminal. */
static double exit_deadline(double start)
{
    if (tty.ansi && !tty.has_replied)
        return greater(start + MIN_EXIT_SECONDS, tty.entered_at + TTY_FIRST_REPLY_SECONDS);
    const double delivered_at =
        tty.progress_at + (double)tty.bytes_in_flight / MIN_LINK_BYTES_PER_SECOND;
    return clamp(delivered_at, start, start + MAX_DELIVERY_SECONDS) + ROUND_TRIP_SECONDS;
}

/* A terminal answers in order, so once it has answered a new CSI c, no other reply is on
 * its way. */
static void discard_replies(double start)
{
    Decoder decoder = {0};
    Event event;
    unsigned char bytes[256];
    send_before("\033[c", exit_deadline(start));
    for (int count = 0; count >= 0 && terminal_await_input(exit_deadline(start));) {
        count = terminal_read(bytes, sizeof bytes);
        for (int i = 0; i < count; i++) {
            if (!decoder_feed(&decoder, bytes[i], &event))
                continue;
            if (event.kind == EVENT_IDENTITY_REPLY)
                return;
            tty.has_replied = tty.has_replied || event.kind == EVENT_STATUS_REPLY;
        }
    }
}

static const char *focus_and_paste_sequence(bool on)
{
    return on ? "\033[?1004h\033[?2004h" : "\033[?1004l\033[?2004l";
}

static const char *mouse_sequence(bool on)
{
    return on ? "\033[?1002h\033[?1006h" : "\033[?1002l\033[?1006l";
}

static const char *kitty_keyboard_sequence(bool on)
{
    return on ? "\033[>15u\033[?u" : "\033[<u";
}

/* This is safe to call in a signal handler. */
static void restore(const char *pending)
{
    const double start = clock_now();
    const double deadline = exit_deadline(start);
    if (!tty.entered)
        return;
    tty.entered = false;
    send_before(pending, deadline);
    send_before(tty.modes.synchronized ? TTY_END_FRAME : "",
                deadline); /* a crash may cut a frame short */
    send_before(tty.modes.kitty_keyboard ? kitty_keyboard_sequence(false) : "", deadline);
    send_before(tty.modes.mouse ? mouse_sequence(false) : "", deadline);
    send_before(tty.modes.focus_and_paste ? focus_and_paste_sequence(false) : "", deadline);
    if (tty.ansi)
        discard_replies(start);
    const double last_deadline = exit_deadline(start) + EXIT_BYTES_SECONDS;
    send_before(tty.ansi ? "\033[m" : "", last_deadline);
    terminal_drop_input();
    send_before(tty.exit_bytes, last_deadline);
    terminal_restore();
    tty.modes = (TtyModes){0};
}

static void restore_after_crash(void)
{
    restore("");
}

void tty_enter(const char *exit_bytes, bool ansi)
{
    if (!tty.entered)
        terminal_save_settings();
    tty.exit_bytes = exit_bytes;
    tty.ansi = ansi;
    tty.entered_at = clock_now();
    tty.entered = true;
    signals_on_crash(restore_after_crash);
    terminal_make_raw();
}

void tty_set_modes(TtyModes modes, Buffer *out)
{
    if (modes.focus_and_paste != tty.modes.focus_and_paste)
        buffer_put(out, focus_and_paste_sequence(modes.focus_and_paste));
    if (modes.mouse != tty.modes.mouse)
        buffer_put(out, mouse_sequence(modes.mouse));
    if (modes.kitty_keyboard != tty.modes.kitty_keyboard)
        buffer_put(out, kitty_keyboard_sequence(modes.kitty_keyboard));
    tty.modes = modes;
}

/* The text goes in base 64, whose four digits stand for three bytes. */
void tty_copy(const Buffer *text, Buffer *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    buffer_put(out, "\033]52;c;");
    for (size_t at = 0; at < text->size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++)
            bits = bits << 8 | (i < text->size ? (unsigned char)text->data[i] : 0U);
        for (size_t i = 0; i < 4; i++)
            buffer_add(out, at + i <= text->size ? &digits[bits >> (18 - 6 * i) & 63] : "=", 1);
    }
    buffer_put(out, "\a");
}

void tty_set_link_state(bool has_replied, int bytes_in_flight)
{
    if (tty.bytes_in_flight == 0 || bytes_in_flight < tty.bytes_in_flight)
        tty.progress_at = clock_now();
    tty.has_replied = has_replied;
    tty.bytes_in_flight = bytes_in_flight;
}

void tty_leave(const Buffer *pending)
{
    restore(buffer_text(pending));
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
