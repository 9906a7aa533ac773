/* A pilot that is another program, spoken to in the protocol of spaceballs-pilot(7).
 * Nothing here blocks: ask, and while the answer is pending, wait and ask again. */
#pragma once

#include "games/contest.h"
#include "games/pilot.h"
#include "os/poll_set.h"

typedef struct ProgramPilot ProgramPilot;

typedef enum {
    ANSWER_READY,
    ANSWER_PENDING,
    ANSWER_GONE,   /* it forfeits; the error says why */
    ANSWER_FAILED, /* it never said `ready` */
} Answer;

typedef struct {
    int timeout_ms;       /* for an answer; 0 lifts every limit */
    const char *log_path; /* where its standard error is kept, or NULL */
} ProgramOptions;

ProgramPilot *program_pilot_start(const Pilot *pilot, const PilotProtocol *protocol, int seat,
                                  ProgramOptions options, Error *error);

Answer program_pilot_ask(ProgramPilot *program, const void *state, Command *command, Error *error);
void program_pilot_add_polls(const ProgramPilot *program, PollSet *polls);

/* What it called itself; empty if nothing. */
const char *program_pilot_name(const ProgramPilot *program);

/* Tells it how the game ended, unless `final_state` is NULL, then ends it and frees it. */
void program_pilot_stop(ProgramPilot *program, const void *final_state);
