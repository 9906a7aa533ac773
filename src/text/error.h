/* Errors and warnings, each as one line that is safe to print. */
#pragma once

#include "text/util.h"

#include <stdbool.h>

enum { ERROR_SIZE = 640 };

typedef struct {
    char message[ERROR_SIZE];
    bool usage; /* the command line was wrong, so the exit status is 2 */
} Error;

/* These return false, so that a failing function can end with `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_usage(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets the message to the formatted text, a colon, and the description of errno. */
bool error_system(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts "CONTEXT: " before the message. */
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

enum { WARNINGS_KEPT = 8 };

/* Problems in a file that do not stop it from being used. Starts as {0}. */
typedef struct {
    int count; /* of all warnings, though only the first WARNINGS_KEPT are kept */
    Error first[WARNINGS_KEPT];
    int lines[WARNINGS_KEPT]; /* the line of each, or 0 */
} Warnings;

/* Adds the warning "NAME:LINE: text", or "NAME: text" for line 0, or the text alone if `name` is
 * NULL. Does nothing if `warnings` is NULL. */
void warnings_add(Warnings *warnings, const char *name, int line, const char *format, ...)
    PRINTF_LIKE(4, 5);
