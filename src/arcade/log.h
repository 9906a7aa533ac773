/* The arcade's log of who did what. It is two files: when the newer has grown to half of the limit,
 * it replaces the older. */
#pragma once

#include "arcade/limits.h"

#define LOG_FILE "log"

/* Adds the line "TIME ADDRESS NAME TEXT". `address` may be empty, and it and `name` must be
 * printable. The log never stops anything: a line that cannot be written is dropped. */
void log_event(const Limits *limits, const char *address, const char *name, const char *format, ...)
    PRINTF_LIKE(4, 5);
