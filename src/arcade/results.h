/* The only code that adds entries to boards. A result's replay is played again in full, and the
 * time, the score and the winner are taken from that. Entering and rating wait for the database, so
 * call them in a background job. When they return true, the result is on the disk. */
#pragma once

#include "arcade/boards.h"
#include "arcade/limits.h"
#include "games/mission.h"

enum { RATING_START = 1200, RATING_SEATS = 2 };

typedef struct {
    Board board;
    int64_t player;
    StarSet stars; /* a mission's stars, which may depend on assists that no replay shows */
} BoardResult;

/* Whether that day's voyage can still enter its board. It can on the next day too, so that one
 * begun before midnight is not lost. */
bool results_day_is_open(int day);

/* Sets `rank` to the result's place, or to 0 if the player's earlier entry is as good. */
bool results_enter(const BoardResult *result, Source replay, const Limits *limits, int *rank,
                   Error *error);

typedef struct {
    int64_t players[RATING_SEATS];
    int leaver; /* the seat that has lost by leaving, or NO_SEAT */
} RatedRound;

/* Moves both ratings by Elo's rule. The replay becomes that of both entries. */
bool results_rate(const RatedRound *round, Source replay, const Limits *limits, Error *error);

/* Returns the rating points that the first player gains and the second loses. `share` is 1 if the
 * first won, 0.5 for a draw and 0 for a loss. */
int results_rating_change(int first, int second, double share);
