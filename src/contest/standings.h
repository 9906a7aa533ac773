/* A tournament's standings are its pilots in order of rank. This writes them as text and as
 * JSON. */
#pragma once

#include "contest/elo.h"

typedef struct {
    const Tournament *tournament;
    int order[TOURNAMENT_MAX_PILOTS]; /* pilots' indexes, the best first */
    int ranks[TOURNAMENT_MAX_PILOTS]; /* by place, from 1; pilots that are level share one */
    Rating ratings[TOURNAMENT_MAX_PILOTS];
    bool rated;     /* false until all the games of one seed have been played */
    int name_width; /* a longer name has a line of its own, if `narrow` */
    bool narrow;
} Standings;

/* `columns` is the width of the terminal that the tables should fit, or 0 for none. */
Standings standings_of(const Tournament *tournament, int columns);

/* Writes the table of ranks, the results by side with the programs' faults and times, and the state
 * of any sequential test. */
void standings_write_table(const Standings *standings, Buffer *out);

/* Writes the full report: a heading, those tables, who beat whom, what each program did wrong,
 * and last the sequential test. */
void standings_write(const Standings *standings, Buffer *out);

/* Adds a row for a game and its replay to `rows`, after a heading if it is the first. */
void standings_write_game(const Tournament *tournament, Pairing pairing,
                          const ContestResult *result, const char *replay, Buffer *rows);

/* Writes the full report as one line of JSON. `rows` holds what standings_write_game_json()
 * wrote, and may be empty. */
void standings_write_json(const Standings *standings, const Buffer *rows, Buffer *out);

/* Adds a JSON object for a game and its replay to `rows`. */
void standings_write_game_json(const Tournament *tournament, Pairing pairing,
                               const ContestResult *result, const char *replay, Buffer *rows);
