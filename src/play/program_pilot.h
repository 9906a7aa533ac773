/* A pilot that is another program, spoken to in the protocol of spaceballs-pilot(7).
 * Only program_pilots_wait() waits for an answer, so that all programs can think at once. */
#pragma once

#include "games/pilot.h"
#include "os/child.h"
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
    FORFEIT_LIMIT,  /* a confined program took too much memory, or too many threads or files */
    FORFEIT_CAUSES,
} ForfeitCause;

extern const char *const FORFEIT_NAMES[];

/* The time that a program took over its answers. It is in whole microseconds, so that sums are
 * the same in any order. */
typedef struct {
    long answers;
    long long total, longest;
} Thinking;

/* The first line of a game that a program wrote beyond its one answer to each question. It does
 * not forfeit for that, but its later answers are taken a question late. */
typedef struct {
    int tick; /* in which the line was noticed; 0 if there was none */
    char text[NOTES_LINE_SIZE];
} Stray;

#define STRAY_ADVICE \
    "its answers then come a question late; print debugging output on standard error"

/* How a pilot program has behaved in one game. */
typedef struct {
    ForfeitCause forfeit;
    int forfeit_tick; /* the tick, from 1, for which it gave no answer; 0 if it has not forfeited */
    Error why;        /* what the program did to forfeit; the message is empty if it has not */
    Stray stray;
    char hint[NOTES_LINE_SIZE]; /* a mistake that cost it nothing; empty for none */
    Thinking thinking;
} Conduct;

void thinking_add(Thinking *sum, Thinking more);

/* Returns the mean time of an answer. There must have been at least one. */
double thinking_mean_ms(const Thinking *thinking);

/* What contest/entrant.h has found out about how to start a program. */
struct PreparedProgram {
    Launch launch;
    Error fault;     /* why it cannot start, for its author; the message is empty if it can */
    bool suits_game; /* it is known to have been written for this game */
};

typedef struct ProgramPilot ProgramPilot;

typedef enum {
    ANSWER_READY,
    ANSWER_PENDING,
    ANSWER_GONE,   /* the program has forfeited, and its Conduct says why */
    ANSWER_FAILED, /* this machine could not start the program, and its Conduct says why */
} Answer;

typedef struct {
    int timeout_ms;       /* for one answer; 0 lifts this limit and the limit on starting */
    int budget_ms;        /* for all the answers of a game; 0 for no limit */
    const char *log_path; /* the file for the program's standard error, or NULL */
    bool start_forfeits;  /* a program that never says `ready` forfeits, and the run goes on */
    bool private_log;     /* the log stays out of the notes, and so out of the replay */
} ProgramOptions;

/* A program's place in a game. The protocol and the notes must outlive the program. */
typedef struct {
    const PilotProtocol *protocol;
    int seat;
    Notes *notes;
    int programs; /* how many fly in the game */
} ProgramSeat;

ProgramPilot *program_pilot_start(const Pilot *pilot, ProgramSeat place, const void *state,
                                  ProgramOptions options, Error *error);

/* Sends the question, unless the program is still starting or has a question open. Pass the same
 * `conduct` throughout a game. */
void program_pilot_ask(ProgramPilot *program, const Buffer *question, const Conduct *conduct);

/* Adds what the program's next answer, or its exit, must be waited for with. */
void program_pilot_add_polls(const ProgramPilot *program, PollSet *polls);

/* Waits until these programs may have answered, or a signal comes. */
void program_pilots_wait(ProgramPilot *const *programs, int count);

/* Takes in what the program has written. While the answer is pending, ask, wait and hear again. */
Answer program_pilot_hear(ProgramPilot *program, Conduct *conduct);

/* Takes in the programs' logs. Call it after hearing them, so that every line that was logged
 * before an answer goes with that answer's tick. */
void program_pilots_drain_logs(ProgramPilot *const *programs, int count);

/* Returns the command that the program's latest answer stands for in this state. */
Command program_pilot_command(const ProgramPilot *program, const void *state);

/* Returns the name that the program gave after `ready`, which may be empty. */
const char *program_pilot_name(const ProgramPilot *program);

/* Tells the program how the game ended. It may then write its files, and exit. */
void program_pilot_conclude(ProgramPilot *program, const void *final_state);

/* Whether the program can be stopped now. One that has been told how the game ended first has some
 * time to exit: until then, wait for its polls and call this again. */
bool program_pilot_has_finished(ProgramPilot *program, Conduct *conduct);

/* Ends the program's processes, completes its conduct, and frees it. */
void program_pilot_stop(ProgramPilot *program, Conduct *conduct);
