/* Tab completion, which the scripts in data/completions/ ask of the program:
 *
 *     spaceballs __complete [WORD...] PARTIAL
 *
 * The words are the arguments before the cursor. PARTIAL is the argument at the cursor, and may be
 * empty. Every line of the reply has two columns with a tab between them.
 *
 * The first line says which paths the shell should add: `none`, `files` or `folders`. Its second
 * column is the start of PARTIAL that stays as it is, such as `--red=guard:`. Every later line is a
 * candidate for the rest of PARTIAL, and its description or nothing. The shell picks the candidates
 * that match, and puts no space after one that ends with a colon. */
#pragma once

#include "text/error.h"

#define COMPLETION_COMMAND "__complete"

/* Prints the reply. The last of the `count` words is PARTIAL, so there must be at least one. */
bool completion_print(char *const *words, int count, Error *error);
