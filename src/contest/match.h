/* One game between pilots with no screen, as fast as they answer, and its result. */
#pragma once

#include "play/session.h"

enum { CONTEST_MAX_ARENAS = 64 };

typedef struct {
    const Game *game;
    int winner; /* a seat, or NO_SEAT */
    Report report;
    Conduct conduct[MAX_SEATS];
    /* A hash that two games share if they began and ended alike. It is 0 for a game on a generated
     * arena, which is like no other. */
    uint64_t identity;
    int seat_count;
} ContestResult;

/* Returns the number by which a seat is compared with others, of this game or of the same seed. The
 * higher one has done better, and a pilot that forfeits is below any that plays on. */
static inline int match_merit(const ContestResult *result, int seat)
{
    if (result->game->ranking == RANK_WINS)
        return result->winner == seat;
    return result->conduct[seat].forfeit ? -1 : result->report.seats[seat].score;
}

/* A function to call after every step of a match's game, which has no clock and no screen. */
typedef struct {
    void (*stepped)(void *context, const Session *session);
    void *context;
} StepObserver;

/* Plays the session's game to its end. Fails if a signal cuts it short. */
bool match_play(Session *session, StepObserver observer, ContestResult *result, Error *error);

/* Identifies an arena by the state that it starts, so that its file's name and comments do not
 * matter. `map` is NULL for the generated arenas. Returns 0 if the map does not read. */
uint64_t match_arena_hash(const Game *game, const Source *map, Error *error);

/* Gives the result its identity. `start` is a hash of the state that the game began with, without
 * its seed. */
void match_identify(ContestResult *result, uint64_t start);

/* Writes the line that `match --json` prints for a game. `pilots` has one for each seat. */
void match_write_json(const ContestResult *result, const Pilot *pilots, Buffer *out);

/* These two add members to an open JSON object: how the game ended, and who a pilot is. */
void match_write_outcome_json(const ContestResult *result, Buffer *out);
void match_write_pilot_json(const Pilot *pilot, Buffer *out);
