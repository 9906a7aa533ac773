/* What `tournament` and `standings` share: adding up games, and printing the outcome. */
#pragma once

#include "cli/options.h"
#include "contest/results.h"
#include "contest/tournament.h"

/* Starts as {0}, and must not be moved. */
typedef struct {
    Tournament tournament;
    Sprt sprt;
    bool json;
    Buffer rows; /* one for each game that has a replay */
} TournamentReport;

/* The command line's test comes before that of the terms. The pilots must outlive it. */
bool tournament_report_start(TournamentReport *report, const Arguments *arguments,
                             const Terms *terms, const Pilot *pilots, Error *error);
void tournament_report_add(TournamentReport *report, const PlayedGame *played);
bool tournament_report_print(const TournamentReport *report, Error *error);
void tournament_report_close(TournamentReport *report);
