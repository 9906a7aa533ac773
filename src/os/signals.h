/* Signals, as flags that wake the poll loop, and a hook for crashes. */
#pragma once

#include <stdbool.h>

typedef enum { SIGNAL_RESIZE, SIGNAL_SUSPEND, SIGNAL_CONTINUE } TerminalSignal;

/* Catches SIGINT, SIGTERM, SIGHUP and SIGQUIT. An ignored SIGHUP stays ignored. */
void signals_catch_endings(void);

/* Treats every other fatal signal but a crash, such as SIGXCPU or SIGUSR1, as a request to end. */
void signals_catch_fatal(void);

/* For a program that must restore its terminal. Catches each TerminalSignal, and the fatal ones. */
void signals_catch_terminal(void);

/* Catches SIGNAL_CONTINUE alone. */
void signals_catch_continue(void);

/* Has `handler` called from the signal handler before a crash ends the program. NULL removes the
 * hook. */
void signals_on_crash(void (*handler)(void));

/* A write to a closed pipe, or past a file size limit, then fails instead of killing us. */
void signals_ignore_write_errors(void);

/* The signal that asked us to end, or 0. */
int signals_ending(void);

/* Call after cleaning up. Raises the caught ending signal again, unless it is one of those of
 * signals_catch_endings(), so that the parent process learns of it. */
void signals_die_if_fatal(void);

/* Whether the signal has come since the last call. */
bool signals_take(TerminalSignal which);
void signals_raise(TerminalSignal which);

/* Stops the process group, as Ctrl-Z would, and returns once it is continued. */
void signals_suspend(void);

/* For a new child process: restores every signal's default action, and unblocks it. An ignored
 * SIGHUP stays ignored, so that what `nohup` starts outlives a logout with all its children. */
void signals_reset(void);

/* Returns a descriptor that is readable after a signal, or -1 if no signal is being caught. */
int signals_descriptor(void);
void signals_drain(void);
