/* Submits games to an arcade's boards and ratings. A game is recorded as a draft replay, which a
 * background process then checks and stores. The draft is separate from the player's own replays,
 * since those begin and end at other moments, and are pruned. */
#pragma once

#include "arcade/results.h"
#include "arcade/visitors.h"
#include "os/background.h"
#include "play/live_game.h"
#include "store/ticket.h"

/* Starts as {0}. */
typedef struct {
    Recorder recorder;
    Background writer; /* its result's value is the rank from results_enter() */
} Submission;

/* Starts to record from the present state, and discards any earlier recording. */
bool submission_start(Submission *submission, const Session *session, const Limits *limits,
                      Error *error);

/* Starts from the rest of a ticket's replay. Fails unless that leads to the session's state. */
bool submission_resume(Submission *submission, Replay *ticket, const Session *session,
                       const Limits *limits, Error *error);

/* Call after every step. If the replay grows too large, this fails once and the recording stops. */
bool submission_step(Submission *submission, const Session *session, Error *error);

void submission_abandon(Submission *submission);

/* Ends the recording, and starts to enter it on a board. Does nothing if there is no recording. */
void submission_enter(Submission *submission, const Session *session, const BoardResult *result,
                      const Limits *limits);

/* Rates the rounds of a challenge, from inside its room. A player loses the round by leaving while
 * the other is at the controls, or by staying away or paused until the room gives up. A round that
 * is left while it waits for the other player is not rated. */
typedef struct {
    Limits limits;
    Visitor players[RATING_SEATS]; /* in any order */
    Submission submission;
} Referee;

/* Returns the listener for the room's options. Its type is NULL if either visitor is a guest, or if
 * both are the same player. */
GameListener referee_listener(Referee *referee);
