/* A pilot that is another program, spoken to in the protocol of spaceballs-pilot(7).
 * Nothing here blocks: ask, and while the answer is pending, wait and ask again. */
#pragma once

#include "games/pilot.h"
#include "os/poll_set.h"
#include "play/conduct.h"
#include "play/notes.h"

typedef struct ProgramPilot ProgramPilot;

typedef enum {
    ANSWER_READY,
    ANSWER_PENDING,
    ANSWER_GONE, /* its conduct says why */
} Answer;

typedef struct {
    int timeout_ms;       /* for an answer; 0 for no limit, to start either */
    int budget_ms;        /* for all the answers of a game; 0 for no limit */
    const char *log_path; /* where its standard error is kept, or NULL */
    bool start_forfeits;  /* never saying `ready` loses the game, and is no failure */
} ProgramOptions;

/* Its place in a game. What this points to must outlive the program. */
typedef struct {
    const PilotProtocol *protocol;
    int seat;
    Notes *notes;
} ProgramSeat;

ProgramPilot *program_pilot_start(const Pilot *pilot, ProgramSeat place, const void *state,
                                  ProgramOptions options, Error *error);

/* `conduct` must be the same one throughout a game. */
Answer program_pilot_ask(ProgramPilot *program, const void *state, Command *command,
                         Conduct *conduct);
void program_pilot_add_polls(const ProgramPilot *program, PollSet *polls);

/* What it called itself; empty if nothing. */
const char *program_pilot_name(const ProgramPilot *program);

/* Tells it how the game ended, unless `final_state` is NULL, then ends it and frees it. */
void program_pilot_stop(ProgramPilot *program, const void *final_state);
