/* Writes a tournament's standings as JSON. */
#pragma once

#include "contest/standings.h"

/* Adds the members of the full report to an open JSON object. */
void standings_write_json(const Standings *standings, Buffer *out);

/* Adds a JSON object for a game and its replay to `rows`. */
void standings_write_game_json(const Tournament *tournament, Pairing pairing,
                               const ContestResult *result, const char *replay, Buffer *rows);
