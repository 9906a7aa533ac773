/* The brackets, quotes and separators that people put between values, as in `fuel (0.5, 0.6)`,
 * `fps = 20` or a spreadsheet's `fuel;0,5;0,6`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The bytes of the punctuation mark that the text starts with, or 0. */
size_t punctuation_at(const char *text);

/* Turns a line's punctuation into spaces, as far as the end of its first `words` words. It leaves a
 * comma that may be a decimal one, and a line that starts with a mark other than a quote, which may
 * be another program's way to write a comment. */
void punctuation_blank(char *line, int words);
