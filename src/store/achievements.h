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
} Achievements;

/* `heading_prefix` goes before each heading, so that a screen can tell headings from other
 * lines. */
void achievements_write(Achievements achievements, const char *heading_prefix, Buffer *out);
void achievements_write_json(Achievements achievements, Buffer *out);

/* Writes the part of achievements_write() that comes from the scores file alone. */
void scoreboard_write(const Scores *scores, const char *heading_prefix, Buffer *out);

/* Writes the voyage's boards alone. */
void scoreboard_write_voyage(const Scores *scores, const char *heading_prefix, Buffer *out);

/* Adds the members `records` and `scores`, with every entry, to an open JSON object. */
void scoreboard_write_json(const Scores *scores, Buffer *out);

/* Writes a daily's score as JSON: its throws or shots, or its seconds with that many decimals. */
void achievements_put_score(Buffer *out, const char *key, DailyKind kind, int score, int decimals);
