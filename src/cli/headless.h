/* The small commands that need no terminal: `arena`, and `replay` with --check or --json; and
 * printing to standard output, for all such commands. */
#pragma once

#include "cli/options.h"
#include "text/buffer.h"
#include "text/error.h"

bool headless_arena(const Arguments *arguments, Error *error);

bool headless_replay(const Arguments *arguments, Error *error);

/* Writes the text to standard output, and frees it. If the reader has gone, as `head` does, this
 * fails with an empty message. */
bool headless_print(Buffer *text, Error *error);

/* Prints them on standard error. */
void headless_warn(const Warnings *warnings);
