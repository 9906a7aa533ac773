/* A tournament's standings, as text for people. */
#pragma once

#include "contest/elo.h"

typedef struct {
    const Tournament *tournament;
    int order[TOURNAMENT_MAX_PILOTS]; /* the best first */
    Rating ratings[TOURNAMENT_MAX_PILOTS];
    bool rated;
} Standings;

Standings standings_of(const Tournament *tournament);

/* The table, the programs' forfeits and times, and the state of the test if there is one. */
void standings_write_table(const Standings *standings, Buffer *out);

/* The same under a heading, with who beat whom and the reasons for the forfeits. */
void standings_write(const Standings *standings, Buffer *out);

/* Adds a row for a game and its replay to `rows`, after a heading if it is the first. */
void standings_write_game(const Tournament *tournament, Pairing pairing, const Result *result,
                          const char *replay, Buffer *rows);
