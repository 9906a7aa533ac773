/* Finding all the problems of a text with a reader that stops at the first. */
#pragma once

#include "text/reader.h"

/* Returns what a message says after "NAME:LINE: " or "NAME: ", or else all of it. `line` gets the
 * line, or 0. */
const char *problems_split(const char *message, const char *name, int *line);

/* Adds an error about the file of that name to the list, with its line. */
void problems_add(Warnings *problems, const char *name, const Error *error);

typedef bool (*SourceReader)(Source source, const void *context, Error *error);

/* Each further fault means reading the text again. So the search ends at PROBLEMS_MAX, and a text
 * of more than PROBLEMS_MAX_BYTES gets only its first. */
enum { PROBLEMS_MAX = 100, PROBLEMS_MAX_BYTES = 256 * 1024 };

/* Reads the source again and again, each time without the line that was refused, and adds each
 * fault. It suits a format whose lines do not depend on each other. Returns whether there was no
 * fault. */
bool problems_find(Source source, SourceReader read, const void *context, Warnings *problems);
