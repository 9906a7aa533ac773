/* Taking over the terminal and its modes, and giving it back on every way out, a crash included. */
#pragma once

#include "os/descriptor.h"
#include "text/error.h"

typedef struct {
    bool extended; /* focus reports and bracketed paste */
    bool mouse;
    bool holds; /* the kitty keyboard protocol */
} Modes;

/* Fails unless standard input and output are both terminals. */
bool tty_check(Error *error);

/* Goes raw. `exit_bytes` is sent when the terminal is given back, and must last until then. A
 * terminal that is not `ansi` is sent nothing else. */
void tty_enter(const char *exit_bytes, bool ansi);

/* Appends the bytes that change the modes. A key protocol is per screen, so these must follow
 * the first frame, which switches to the alternate one. */
void tty_set_modes(Modes modes, Buffer *out);

/* Sends what is pending, turns the modes off, and swallows the replies that are still on their
 * way, which would otherwise be typed into the shell. Takes about `timeout` seconds at most. */
void tty_leave(const Buffer *pending, double timeout);

/* Never blocks. */
StreamStatus tty_send(Buffer *pending);
