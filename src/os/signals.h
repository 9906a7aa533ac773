/* Signals as flags that wake the poll loop; and crashes. */
#pragma once

#include <stdbool.h>

typedef enum { SIGNAL_RESIZE, SIGNAL_SUSPEND, SIGNAL_CONTINUE } TerminalSignal;

/* Catches the four signals that ask a program to end; an ignored SIGHUP stays ignored. */
void signals_catch_endings(void);

/* For a program that has a terminal to give back: catches each TerminalSignal, and as an ending
 * every other signal that would kill us, such as SIGXCPU or SIGUSR1. */
void signals_catch_terminal(void);

/* Catches SIGNAL_CONTINUE alone. */
void signals_catch_continue(void);

/* Has `last_words` called, from the handler, before a crash ends us; NULL undoes that. */
void signals_on_crash(void (*last_words)(void));

/* A write to a closed pipe, or past a file size limit, then fails instead of killing us. */
void signals_survive_writes(void);

/* The signal that asked us to end, or 0. */
int signals_ending(void);

/* Once all is put away: dies of any signal that would have killed us, other than the four, so that
 * whoever waits for us learns of it. */
void signals_die_if_fatal(void);

/* Whether the signal has come since the last call. */
bool signals_take(TerminalSignal which);
void signals_raise(TerminalSignal which);

/* Stops the process group, as Ctrl-Z would, and returns once it is continued. */
void signals_suspend(void);

/* For a new child: every signal back to its default, and unblocked. */
void signals_reset(void);

/* Readable after a signal; -1 until one is being caught. */
int signals_descriptor(void);
void signals_drain(void);
