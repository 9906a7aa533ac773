/* The `arena` command, `replay` with --check or --json, and the printing that all commands
 * without a screen share. */
#pragma once

#include "cli/options.h"
#include "text/buffer.h"
#include "text/error.h"

bool headless_arena(const Arguments *arguments, Error *error);

bool headless_replay(const Arguments *arguments, Error *error);

typedef bool (*PathAction)(void *context, const char *path, Error *error);

/* Tries every path, even after a failure. The last failure is the error, and the earlier ones are
 * printed on standard error. */
bool headless_try_each(char *const *paths, int count, PathAction action, void *context,
                       Error *error);

/* Writes the text to standard output, and frees it. If the reader has gone, as `head` does, this
 * fails with an empty message. */
bool headless_print(Buffer *text, Error *error);

/* Returns the width of the terminal on standard output, or 0 if there is none. */
int headless_columns(void);

/* Like headless_print(), but on a terminal it breaks sentences between words. JSON and the rows of
 * tables stay whole. */
bool headless_print_wrapped(Buffer *text, Error *error);

/* Prints the warnings on standard error. */
void headless_warn(const Warnings *warnings);
