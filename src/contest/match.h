/* One game between two pilots with no screen, as fast as they answer, and its result. */
#pragma once

#include "play/session.h"

typedef struct {
    const Game *game;
    int winner; /* a seat, or NO_SEAT */
    Report report;
    Conduct conduct[CONTEST_SEATS];
} Result;

/* Plays the session's game to its end. Fails if a signal cuts it short. */
bool match_play(Session *session, StepObserver observer, Result *result, Error *error);

/* One line of JSON. */
void match_write_json(const Result *result, const Pilot pilots[CONTEST_SEATS], Buffer *out);

/* Parts of that, as members of an object: how the game ended, and who a pilot is. */
void match_write_outcome_json(const Result *result, Buffer *out);
void match_write_pilot_json(const Pilot *pilot, Buffer *out);
