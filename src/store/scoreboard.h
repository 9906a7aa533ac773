/* The scores, set out for people and for programs. */
#pragma once

#include "store/scores.h"

/* `mark` goes before each heading. */
void scoreboard_write(const Scores *scores, const char *mark, Buffer *out);

/* One line of JSON, with every entry. */
/* Two members of an object. */
void scoreboard_write_json(const Scores *scores, Buffer *out);
