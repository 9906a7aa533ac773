/* Takes over the terminal and its modes, and restores them on every exit, a crash included. */
#pragma once

#include "os/descriptor.h"
#include "text/error.h"

/* An ANSI terminal that has not replied this long after tty_enter() is assumed never to reply. */
#define TTY_FIRST_REPLY_SECONDS 3.0

#define TTY_BEGIN_FRAME "\033[?2026h"
#define TTY_END_FRAME "\033[?2026l"

typedef struct {
    bool focus_and_paste; /* focus reports and bracketed paste */
    bool mouse;
    bool kitty_keyboard;
    bool synchronized; /* each frame is sent between TTY_BEGIN_FRAME and TTY_END_FRAME */
} TtyModes;

/* Fails unless standard input and output are both terminals. */
bool tty_check(Error *error);

/* Puts the terminal in raw mode. `exit_bytes` is sent when the terminal is restored, and must last
 * until then. A terminal that is not `ansi` is sent no modes and no queries. */
void tty_enter(const char *exit_bytes, bool ansi);

/* Appends the bytes that change the modes. The kitty protocol is set for each screen, so these
 * bytes must follow the first frame, which switches to the alternate screen. */
void tty_set_modes(TtyModes modes, Buffer *out);

/* Appends the bytes that ask the terminal to put the text on its clipboard (OSC 52). No reply tells
 * whether it has done so. */
void tty_copy(const Buffer *text, Buffer *out);

/* Records whether the terminal has ever replied, and how many bytes have yet to reach it. These
 * decide how long an exit or a crash waits for the last replies. */
void tty_set_link_state(bool has_replied, int bytes_in_flight);

/* Sends the pending bytes, turns the modes off, and discards the replies that are still on their
 * way, which would otherwise be typed into the shell. */
void tty_leave(const Buffer *pending);

/* Writes as many of the pending bytes as the terminal takes without blocking. */
StreamStatus tty_send(Buffer *pending);
