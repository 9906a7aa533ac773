/* A tournament's results file holds its terms, and then its games in the order of the schedule.
 * The file is only ever appended to, so a kill can leave nothing worse than an incomplete last
 * game. */
#pragma once

#include "contest/match.h"
#include "contest/tournament.h"

/* Text of RESULTS_TEXT_SIZE bytes fits on a line even if every byte is escaped. */
enum { RESULTS_FORMAT_VERSION = 1, RESULTS_TEXT_SIZE = 1200 };

/* A pilot as a results file stores it. */
typedef struct {
    char name[SCHEMA_TEXT_SIZE]; /* empty if the pilot was given no name */
    char text[RESULTS_TEXT_SIZE];
} Entrant;

/* The terms of a tournament are all the choices that decide its games and their number. */
typedef struct {
    Schedule schedule;
    uint64_t arena; /* the hash of the state that the arena starts */
    int timeout_ms, budget_ms;
    char test[SCHEMA_TEXT_SIZE]; /* the value of --sprt; empty for none */
    Entrant entrants[TOURNAMENT_MAX_PILOTS];
} Terms;

typedef struct {
    Pairing pairing;
    ContestResult result;           /* a file keeps only the members that the standings need */
    char replay[RESULTS_TEXT_SIZE]; /* the replay's path; empty for none */
} PlayedGame;

/* A results file that is open for reading. */
typedef struct {
    Terms terms;
    long games;
    size_t complete_bytes; /* the size of the file without an incomplete last game */
    const Game *game;
    Reader reader;
    long next; /* the index of the game that results_next() gives */
} ResultsFile;

Entrant results_entrant(const Pilot *pilot);

void results_write_terms(const Terms *terms, Buffer *out);

/* Writes the lines that let a tournament go on with more seeds or another test. */
void results_write_changes(const Terms *before, const Terms *after, Buffer *out);
void results_write_game(const PlayedGame *played, Buffer *out);

/* Reads the terms and checks every game. The source's text must outlive `results`. */
bool results_open(ResultsFile *results, const Game *game, Source source, Error *error);

/* Reads the next game. Returns false after the last game. */
bool results_next(ResultsFile *results, PlayedGame *played);

/* Checks that games under the two sets of terms can share a table; if not, the error names the
 * difference. `places[i]` gets the index in `ours` of pilot i of `theirs`. */
bool results_compare_terms(const Terms *ours, const Terms *theirs,
                           int places[TOURNAMENT_MAX_PILOTS], Error *error);
