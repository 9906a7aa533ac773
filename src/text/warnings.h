/* What is odd in a file that can be used all the same. */
#pragma once

#include "text/error.h"

enum { WARNINGS_KEPT = 8 };

/* Starts as {0}. */
typedef struct {
    int count; /* of all, though only the first are kept */
    Error first[WARNINGS_KEPT];
} Warnings;

/* "NAME:LINE: the text", or "NAME: the text" for line 0. `warnings` may be NULL. */
void warnings_add(Warnings *warnings, const char *name, int line, const char *format, ...)
    PRINTF_LIKE(4, 5);
