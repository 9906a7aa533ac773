/* What the `match` command has counted, and the text in which it sums that up. */
#pragma once

#include "cli/conduct.h"
#include "cli/contest.h"

/* All that a match knows of one pilot. */
typedef struct {
    Tally tally;
    Faults faults;
    Warned warned;
    Sample deficit; /* the points by which it was behind the first pilot in each heat */
    long worst;     /* its half points in its worst heat or, if it flies alone, its merit */
    uint64_t worst_seed;
} Rival;

/* A run of the `match` command. A heat has one result for each pilot: it is one game or, where each
 * flies alone, all the games of a seed. */
typedef struct {
    const Arguments *arguments;
    Contest contest;
    int count; /* of pilots, with the opponents that fill the seats */
    int games_per_heat;
    Pilot pilots[MAX_SEATS];
    Rival rivals[MAX_SEATS];
    Repeats repeats;
    long played;
    ContestResult heat; /* the latest, with each pilot in the seat of its index */
    uint64_t last_seed; /* of the whole heats */
} Match;

/* Whether each pilot flies alone. */
static inline bool match_is_solo(const Match *match)
{
    return match->contest.setup.seat_count == 1;
}

/* At least one whole heat must have been counted. */
bool match_summary_print(const Match *match, Error *error);
