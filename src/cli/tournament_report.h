/* `tournament` and `standings` both add games to a report, in the order of the schedule, and give
 * it out as text, JSON, CSV or a web page. So a table is the same however its games were split up
 * or resumed. */
#pragma once

#include "cli/best_replays.h"

#include <limits.h>

/* The folder, in the state folder, that has the results of tournaments without --results. */
#define UNFINISHED_FOLDER "tournaments"

/* Starts as {0}, and must not be moved. */
typedef struct {
    const Arguments *arguments;
    const Terms *terms;
    Tournament tournament;
    Sprt sprt;
    bool rough_identities; /* games are told apart by results_rough_identity() */
    Buffer rows;           /* one for each game that has a replay */
    /* In the schedule of the current results file: the index after the latest game, and how many of
     * the file's selected games have been added. */
    long next_index, stored_added;
    BestReplays replays;
    Buffer
        sources; /* a list of the results files' paths; empty if the games have no lasting file */

    /* These are filled in by tournament_report_finish(). */
    Standings standings;
    BestGames best;
    bool published; /* the folder of --report has been written */
} TournamentReport;

/* Refuses options that ask for two kinds of output at once. */
bool tournament_report_check_options(const Arguments *arguments, Error *error);

/* --sprt overrides the test in the terms. The arguments, the terms and the pilots must outlive the
 * report. */
bool tournament_report_start(TournamentReport *report, const Arguments *arguments,
                             const Terms *terms, const Pilot *pilots, Error *error);

/* Adds a game that has just been played. */
void tournament_report_add(TournamentReport *report, long index, const PlayedGame *played);

/* Values of `before` below: only the games that follow without a gap, or all that are left. */
#define STORED_WITHOUT_GAP 0
#define STORED_ALL LONG_MAX

/* Adds the file's selected games that come before that index, and any that follow without a gap. */
void tournament_report_add_stored(TournamentReport *report, ResultsFile *results, long before);

/* Works out the standings and picks the best games. No game may be added afterwards. */
bool tournament_report_finish(TournamentReport *report, Error *error);

/* Writes the folder of --report, if there is one, and prints the standings even if that fails. */
bool tournament_report_give_out(TournamentReport *report, Error *error);

void tournament_report_close(TournamentReport *report);
