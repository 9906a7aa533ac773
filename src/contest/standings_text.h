/* Writes a tournament's standings as text. `columns` is the width of the terminal that the tables
 * should fit, or 0 for none. */
#pragma once

#include "contest/standings.h"

/* Writes the table of ranks, the tables of details, and the state of any sequential test. */
void standings_write_table(const Standings *standings, int columns, Buffer *out);

/* Writes the full report: a heading, those tables, who beat whom, what each program did wrong,
 * and last the sequential test. */
void standings_write(const Standings *standings, int columns, Buffer *out);

/* Adds a row for a game and its replay to `rows`, after a heading if it is the first. */
void standings_write_game(const Tournament *tournament, Pairing pairing,
                          const ContestResult *result, const char *replay, Buffer *rows);
