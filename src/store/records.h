/* Writes what a player has achieved, as text or JSON: stars, medals, the ladder and the
 * boards. */
#pragma once

#include "store/progress.h"
#include "store/scores.h"

typedef struct {
    const Scores *scores;
    const PlayerProgress *progress;
    const Campaign *campaign;
    int today; /* as YYYYMMDD */
} Records;

/* `heading_prefix` goes before each heading, so that a screen can tell headings from other
 * lines. */
void records_write(Records records, const char *heading_prefix, Buffer *out);
void records_write_json(Records records, Buffer *out);

/* Writes the part of records_write() that comes from the scores file alone. */
void scoreboard_write(const Scores *scores, const char *heading_prefix, Buffer *out);

/* Adds the members `records` and `scores`, with every entry, to an open JSON object. */
void scoreboard_write_json(const Scores *scores, Buffer *out);
