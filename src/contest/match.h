/* One game between two pilots with no screen, as fast as they answer, and its result. */
#pragma once

#include "play/session.h"

typedef struct {
    const Game *game;
    int winner; /* a seat, or NO_SEAT */
    Report report;
    Conduct conduct[CONTEST_SEATS];
} ContestResult;

/* A function to call after every step of a match's game, which has no clock and no screen. */
typedef struct {
    void (*stepped)(void *context, const Session *session);
    void *context;
} StepObserver;

/* Plays the session's game to its end. Fails if a signal cuts it short. */
bool match_play(Session *session, StepObserver observer, ContestResult *result, Error *error);

/* Writes the line that `match --json` prints for a game. */
void match_write_json(const ContestResult *result, const Pilot pilots[CONTEST_SEATS], Buffer *out);

/* These two add members to an open JSON object: how the game ended, and who a pilot is. */
void match_write_outcome_json(const ContestResult *result, Buffer *out);
void match_write_pilot_json(const Pilot *pilot, Buffer *out);
