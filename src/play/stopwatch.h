/* Times a pilot's answer, and leaves out any time for which we were stopped ourselves.
 *
 * It is read at short intervals while it runs, so a long gap between two readings can only be a
 * pause: Ctrl-Z, SIGSTOP, or a machine that slept. No signal has to be caught for that. */
#pragma once

typedef struct {
    double seconds;
    double read_at; /* on the clock of clock_now() */
} Stopwatch;

Stopwatch stopwatch_start(double now);

/* Brings `seconds` up to date. */
void stopwatch_read(Stopwatch *watch, double now);

/* When to read it next, so as to see it reach `limit` seconds. */
double stopwatch_due(const Stopwatch *watch, double limit);
