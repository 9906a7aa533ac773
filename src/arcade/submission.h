/* The replay of a game that may reach a board: recorded as a draft, which nobody else sees, and
 * then checked and entered in the background. It is a recording of its own, since a player's kept
 * replays begin and end elsewhere, and are pruned. */
#pragma once

#include "arcade/results.h"
#include "os/background.h"
#include "store/recorder.h"

/* Starts as {0}. */
typedef struct {
    Recorder recorder;
    Background writer; /* its value is the rank, as results_enter() gives it */
} Submission;

/* Records from here, in the place of anything before. */
bool submission_start(Submission *submission, const Session *session, const Limits *limits,
                      Error *error);

/* Call after every step. It fails once, at a replay that grows too large, and records no more. */
bool submission_step(Submission *submission, const Session *session, Error *error);

void submission_abandon(Submission *submission);

/* Each ends the recording, and does nothing if there is none. */
void submission_enter(Submission *submission, const Session *session, const BoardResult *result,
                      const Limits *limits);

/* It also wakes both players' visits, so that they hear of their ratings. */
void submission_rate(Submission *submission, const Session *session, const RatedRound *round,
                     const Limits *limits);
