/* A tournament's standings, as JSON. */
#pragma once

#include "contest/standings.h"

/* One line. `rows` has what standings_json_write_game() wrote, and may be empty. */
void standings_json_write(const Standings *standings, const Buffer *rows, Buffer *out);

void standings_json_write_game(const Tournament *tournament, Pairing pairing, const Result *result,
                               const char *replay, Buffer *rows);
