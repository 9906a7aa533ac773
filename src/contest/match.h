/* Duels without a screen, as fast as the pilots answer, and what came of them. */
#pragma once

#include "games/duel/rules.h"
#include "play/live_game.h"

typedef struct {
    uint64_t seed;
    int ticks;
    int winner;
    Ending ending;
    int mines_left;
    Ball balls[SIDES];
    Error forfeits[SIDES]; /* empty messages if there were none */
} Result;

/* Plays the session's duel to its end. Fails if a signal cuts it short. */
bool match_play(Session *session, StepObserver observer, Result *result, Error *error);

/* One line of JSON. */
void match_write_json(const Result *result, const Pilot pilots[SIDES], Buffer *out);
