/* Several players at once, each in a window of the tmux in support/tmux.h. */
#pragma once

#include "room/join_code.h"
#include "text/util.h"

/* Starts tmux if need be, runs a shell command in a new window and turns to it. The command's
 * process id is put in the file "pid", and "exit status N" shows when it ends. */
int windows_open(const char *format, ...) PRINTF_LIKE(1, 2);

/* Quits every game that still runs, and stops tmux. A bare hang-up will not do: its SIGCONT can
 * leave LeakSanitizer spinning for ever. */
void windows_close(void);

/* Makes it the window that support/tmux.h types in and looks at. */
void windows_turn_to(int window);

/* Turns to it, and waits for the text. */
const char *windows_wait_for(int window, const char *text);

/* The process of the window opened last. */
int windows_latest_process(void);

/* Waits for a room to show its code. */
JoinCode windows_read_code(void);

/* Two who have been seated each press Enter, and each sees the clock run. */
void windows_start_duel(int host, int guest);
