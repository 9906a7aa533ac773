/* `tournament` and `standings` both add games to a report, in the order of the schedule, and print
 * it as text or JSON. So a table is the same however its games were split up or resumed. */
#pragma once

#include "cli/options.h"
#include "contest/best_games.h"
#include "contest/results.h"

#include <limits.h>

/* The folder, in the state folder, that has the results of tournaments without --results. */
#define UNFINISHED_FOLDER "tournaments"

/* Starts as {0}, and must not be moved. */
typedef struct {
    Tournament tournament;
    Sprt sprt;
    BestGames best; /* once all games have been added */
    bool json;
    bool rough_identities; /* games are told apart by results_rough_identity() */
    Buffer rows;           /* one for each game that has a replay */
    /* In the schedule of the current results file: the index after the latest game, and how many of
     * the file's selected games have been added. */
    long next_index, stored_added;
} TournamentReport;

/* --sprt overrides the test in the terms. The pilots must outlive the report. */
bool tournament_report_start(TournamentReport *report, const Arguments *arguments,
                             const Terms *terms, const Pilot *pilots, Error *error);

void tournament_report_add(TournamentReport *report, long index, const PlayedGame *played);

/* Values of `before` below: only the games that follow without a gap, or all that are left. */
#define STORED_WITHOUT_GAP 0
#define STORED_ALL LONG_MAX

/* Adds the file's selected games that come before that index, and any that follow without a gap. */
void tournament_report_add_stored(TournamentReport *report, ResultsFile *results, long before);

void tournament_report_write(const TournamentReport *report, Buffer *out);
void tournament_report_close(TournamentReport *report);
