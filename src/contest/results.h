/* A tournament's results file: its terms, and then its games in the order of the schedule. It is
 * only ever added to, so the worst that a kill can leave is a last game that is not whole. */
#pragma once

#include "contest/match.h"
#include "contest/schedule.h"

enum { RESULTS_FORMAT_VERSION = 1, RESULTS_TEXT_SIZE = 1200 }; /* fits a line, however escaped */

typedef struct {
    char name[SCHEMA_TEXT_SIZE]; /* empty if it was given none */
    char text[RESULTS_TEXT_SIZE];
} Entrant;

/* All that decides the games, and how many they are. */
typedef struct {
    Schedule schedule;
    uint64_t arena; /* a hash */
    int timeout_ms, budget_ms;
    char test[SCHEMA_TEXT_SIZE]; /* as --sprt gives it; empty for none */
    Entrant entrants[TOURNAMENT_MAX_PILOTS];
} Terms;

typedef struct {
    Pairing pairing;
    Result result;                  /* with what the standings need, and no more */
    char replay[RESULTS_TEXT_SIZE]; /* its path; empty for none */
} PlayedGame;

typedef struct {
    Terms terms;
    long games;
    size_t whole_bytes; /* what follows was cut off */
    const Game *game;
    Reader reader;
    long next; /* the index of the game that results_next() gives */
} Results;

Entrant results_entrant(const Pilot *pilot);

void results_write_terms(const Terms *terms, Buffer *out);

/* For a tournament that goes on with more seeds, or another test. */
void results_write_changes(const Terms *before, const Terms *after, Buffer *out);
void results_write_game(const PlayedGame *played, Buffer *out);

/* Checks the whole text, which must outlive the results. */
bool results_open(Results *results, const Game *game, Source source, Error *error);

/* False after the last. */
bool results_next(Results *results, PlayedGame *played);

/* Fails, with the difference, unless games under both could stand in one table. If they could,
 * `places` gets the index in `ours` of each of their pilots. */
bool results_match_terms(const Terms *ours, const Terms *theirs, int places[TOURNAMENT_MAX_PILOTS],
                         Error *error);
