/* All that a player has achieved, as text or JSON: stars, medals, the ladder and the boards. */
#pragma once

#include "store/progress.h"
#include "store/scores.h"

typedef struct {
    const Scores *scores;
    const PlayerProgress *progress;
    const Campaign *campaign;
    int today;
} Records;

/* `mark` goes before each heading. */
void records_write(Records records, const char *mark, Buffer *out);
void records_write_json(Records records, Buffer *out);
