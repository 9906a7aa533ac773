/* A stopwatch charges a pilot program for the time that is its own: the processor time that it
 * uses, and the time that it sleeps while an answer is due. Time in which it waits for a processor
 * is all but free, so neither load nor a quota costs it anything, and nor does Ctrl-Z. It is never
 * charged more than the time that has passed.
 *
 * Looking at what a program has used costs more than most answers do. So time that passes is
 * unsettled at first, and is settled by one look at the program every few hundredths of a second.
 */
#pragma once

#include "os/processes.h"

typedef struct {
    double settled, unsettled; /* in seconds */
} Charge;

/* Starts as {0}. A lap is the time of one answer; between laps the stopwatch stands still. */
typedef struct {
    Charge total, lap;
    double lap_asleep;  /* the part of the lap's charge that is for sleeping */
    double read_at;     /* on the clock of clock_now() */
    double cpu_settled; /* how much of the program's processor time has been dealt with */
    bool waited_before; /* the latest look found it waiting, with an answer due */
    /* How many routine looks are left out after each. Those during a long lap never are. */
    int skipped_looks;
} Stopwatch;

/* The limits are in seconds, and may be INFINITY. */
typedef struct {
    double total, lap;
} TimeLimits;

void stopwatch_start_lap(Stopwatch *watch, double now);

/* Adds the time since the last reading to what is unsettled. */
void stopwatch_read(Stopwatch *watch, double now);

/* Returns the time from which the stopwatch needs settling. */
double stopwatch_due(const Stopwatch *watch, TimeLimits limits);

/* Settles by a look at the program. A program that has answered is not charged for sleeping. */
void stopwatch_settle(Stopwatch *watch, Usage usage, bool answered);

/* Returns the most that a charge can come to once it is settled. */
static inline double charge_at_most(Charge charge)
{
    return charge.settled + charge.unsettled;
}
