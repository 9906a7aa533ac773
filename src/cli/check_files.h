/* Checks a file of any of our kinds, a code, or a built-in map, mission or theme. */
#pragma once

#include "games/game.h"

/* Whether the word is a code, a built-in name, or the path of a file, which may be missing. */
bool check_file_is_meant(const char *word);

/* Appends the report, as lines of text or as one JSON object. Returns whether the thing is sound.
 * A roster must suit `game`. */
bool check_file(const char *word, const Game *game, bool json, Buffer *out);
