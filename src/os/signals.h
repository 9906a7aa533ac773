/* Signals as flags that wake the poll loop. */
#pragma once

#include <stdbool.h>

/* Catches the signals that ask a program to end; an ignored SIGHUP stays ignored. */
void signals_catch_endings(void);

/* Catches SIGWINCH, SIGTSTP and SIGCONT. */
void signals_catch_terminal(void);

/* A write to a closed pipe, or past a file size limit, then fails instead of killing us. */
void signals_survive_writes(void);

/* The signal that asked us to end, or 0. */
int signals_ending(void);

/* Whether the signal has come since the last call. */
bool signals_take(int number);

/* Stops the process group, as Ctrl-Z would, and returns once it is continued. */
void signals_suspend(void);

/* For a new child: every signal back to its default, and unblocked. */
void signals_reset(void);

/* Readable after a signal; -1 until one is being caught. */
int signals_descriptor(void);
void signals_drain(void);
