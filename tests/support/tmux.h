/* The real binary in a real tmux, whose socket is in the test's folder. The server ends with the
 * test, even a failed one. A wait that is never satisfied fails the test and shows the screen. */
#pragma once

/* Follows a window's command, and keeps the window open. It must not read, since a game that is
 * killed while it writes leaves the terminal non-blocking. */
#define TMUX_AFTERWARDS "; echo \"exit status $?\"; exec sleep 600"

/* Runs a shell command in a window of that size: tmux_start(80, 24, "\"$SPACEBALLS\" duel").
 * When it ends, the window stays and shows "exit status N". */
void tmux_start(int width, int height, const char *command);
void tmux_stop(void);

/* Shell words for send-keys, such as "Up Space q". */
void tmux_keys(const char *keys);
void tmux_resize(int width, int height);

/* These return the screen as UTF-8 lines, valid until the next call of anything here. A game's
 * frame can be caught half drawn, so wait for each text that must be in it. */
const char *tmux_screen(void);
const char *tmux_wait_for(const char *text);
const char *tmux_wait_gone(const char *text);

/* Waits until the game's clock shows at most `seconds` left, and returns the seconds that it shows.
 * A slow machine can miss any one reading, such as "0:58". */
int tmux_wait_clock(int seconds);

/* Moves a list's selection down to the row that starts with the label. */
void tmux_select(const char *label);

/* Selects the row that starts with the label, presses Enter, and waits until the row has gone. */
void tmux_choose(const char *label);

/* Runs any tmux command, given as shell words, and returns what it prints. */
const char *tmux_command(const char *words);
