/* The real binary on a pseudo-terminal, as the foreground job of a stand-in shell.
 *
 * The terminal answers CSI 5 n and CSI c, has synchronized output, and tracks the modes that the
 * game sets. It keeps bytes and no picture, so wait for single words; support/tmux.h has whole
 * screens. It only reads and answers during the calls below, and a wait that is never satisfied
 * fails the test. */
#pragma once

#include "text/buffer.h"

#include <sys/types.h>
#include <termios.h>

enum { PTY_MODES = 2100, PTY_REPLIES = 256 };
enum { MODE_CURSOR = 25, MODE_MOUSE = 1002, MODE_ALTERNATE_SCREEN = 1049 };

typedef struct {
    const char *arguments; /* shell words; NULL for none */
    const char *setup;     /* shell commands that come first, such as "export TERM=vt100" */
    int width, height;     /* 80 by 24 if left out */
    bool kitty;            /* it speaks the kitty keyboard protocol */
    double lag;            /* seconds by which every reply is late */
    double rate;           /* bytes a second at which output reaches the terminal; 0 for no limit */
    const char *name;      /* the whole reply to XTVERSION; NULL for none */
} PtyOptions;

typedef struct {
    PtyOptions options;
    pid_t pid;             /* the game's */
    Buffer output;         /* all that it has written */
    size_t mark;           /* where pty_wait_for() starts to look */
    int frames;            /* those that were synchronized, which is all on a fast link */
    int queries;           /* for the status */
    bool modes[PTY_MODES]; /* DEC private modes, by number */
    int key_protocols;     /* pushed and not popped */

    int master, slave, reports;
    pid_t shell;
    struct termios cooked;
    size_t parsed;
    size_t delivered;    /* the bytes up to the last query */
    double delivered_at; /* when the last of those bytes reaches the terminal */
    struct {
        const char *text;
        double due;
    } replies[PTY_REPLIES];
    int asked, answered;
} Pty;

void pty_start(Pty *pty, PtyOptions options);

/* Kills the game if it still runs. */
void pty_close(Pty *pty);

/* Both move the mark to the end of the output, so that a wait sees only what follows. */
void pty_type(Pty *pty, const char *keys);
void pty_resize(Pty *pty, int width, int height);

/* Closes the terminal's end, as when a connection is lost. */
void pty_drop_line(Pty *pty);

/* Reads and answers whatever is there, without waiting. */
void pty_pump(Pty *pty);

void pty_wait_for(Pty *pty, const char *text);
void pty_wait_frames(Pty *pty, int count);
void pty_wait_queries(Pty *pty, int count);

/* Returns whether a game, on any terminal, is blocked in poll() with no timeout. */
bool pty_sleeps_without_timeout(pid_t pid);

/* Waits until the game has read all its input and sleeps with no timeout, so that it will do
 * nothing more unless something happens. */
void pty_wait_asleep(Pty *pty);

/* Moves a list's selection down to the row that starts with the label. The list must be showing. */
void pty_select(Pty *pty, const char *label);

/* Until the game has stopped, as it does on Ctrl-Z. SIGCONT brings it back. */
void pty_wait_stop(Pty *pty);

/* Returns the status as a shell reports it. */
int pty_wait_exit(Pty *pty);

bool pty_is_raw(const Pty *pty);

/* Line settings and modes are as they were, and nothing is left for the shell to read. */
void pty_assert_restored(Pty *pty);

/* Presses q, expects success and a restored terminal. The output stays until pty_close(). */
void pty_quit(Pty *pty);
