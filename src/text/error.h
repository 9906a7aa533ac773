/* What went wrong, as one line that is safe to print. */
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

/* "WHAT: the text of errno" */
bool error_system(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts "CONTEXT: " before the message. */
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
