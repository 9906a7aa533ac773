/* A pilot that is another program, spoken to in the protocol of spaceballs-pilot(7).
 * Nothing here blocks: ask, and while the answer is pending, wait and ask again. */
#pragma once

#include "games/pilot.h"
#include "os/poll_set.h"
#include "play/notes.h"
#include "text/error.h"

typedef enum {
    FORFEIT_NONE,
    FORFEIT_START,  /* the program never said `ready` */
    FORFEIT_EXIT,   /* the program ended in the middle of the game */
    FORFEIT_TIME,   /* one answer took longer than --timeout */
    FORFEIT_BUDGET, /* all answers together took longer than --budget */
    FORFEIT_OUTPUT, /* the program wrote something that is not an answer */
    FORFEIT_CAUSES,
} ForfeitCause;

extern const char *const FORFEIT_NAMES[];

/* The time that a program took over its answers. It is in whole microseconds, so that sums are
 * the same in any order. */
typedef struct {
    long answers;
    long long total, longest;
} Thinking;

/* How a pilot program has behaved in one game. */
typedef struct {
    ForfeitCause forfeit;
    Error why;    /* what the program did to forfeit; the message is empty if it has not */
    bool surplus; /* the program has answered more often than it was asked */
    Thinking thinking;
} Conduct;

extern const char CONDUCT_SURPLUS_WARNING[];

void thinking_add(Thinking *sum, Thinking more);

/* Returns the mean time of an answer. There must have been at least one. */
double thinking_mean_ms(const Thinking *thinking);

/* A Stopwatch times a pilot's answer, and leaves out any time for which this process was
 * stopped. It is read at short intervals while it runs, so a long gap between two readings can only
 * be a pause: Ctrl-Z, SIGSTOP, or a machine that slept. No signal has to be caught for that. */
typedef struct {
    double seconds;
    double read_at; /* on the clock of clock_now() */
} Stopwatch;

Stopwatch stopwatch_start(double now);

/* Brings `seconds` up to date. */
void stopwatch_read(Stopwatch *watch, double now);

/* Returns the time at which to read the stopwatch next, so as not to miss its reaching `limit`
 * seconds. */
double stopwatch_due(const Stopwatch *watch, double limit);

typedef struct ProgramPilot ProgramPilot;

typedef enum {
    ANSWER_READY,
    ANSWER_PENDING,
    ANSWER_GONE, /* the program has forfeited, and its Conduct says why */
} Answer;

typedef struct {
    int timeout_ms;       /* for one answer; 0 lifts this limit and the limit on starting */
    int budget_ms;        /* for all the answers of a game; 0 for no limit */
    const char *log_path; /* the file for the program's standard error, or NULL */
    bool start_forfeits;  /* a program that never says `ready` forfeits, and the run goes on */
} ProgramOptions;

/* A program's place in a game. The protocol and the notes must outlive the program. */
typedef struct {
    const PilotProtocol *protocol;
    int seat;
    Notes *notes;
} ProgramSeat;

ProgramPilot *program_pilot_start(const Pilot *pilot, ProgramSeat place, const void *state,
                                  ProgramOptions options, Error *error);

/* Asks for the next command, or checks on the question that is open. Pass the same `conduct`
 * throughout a game. */
Answer program_pilot_ask(ProgramPilot *program, const void *state, Command *command,
                         Conduct *conduct);
void program_pilot_add_polls(const ProgramPilot *program, PollSet *polls);

/* Returns the name that the program gave after `ready`, which may be empty. */
const char *program_pilot_name(const ProgramPilot *program);

/* Tells the program how the game ended, unless `final_state` is NULL. Then ends its process and
 * frees it. */
void program_pilot_stop(ProgramPilot *program, const void *final_state);
