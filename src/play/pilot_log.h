/* A pilot's standard error: always drained, kept in a file on request, and never shown, but for
 * its last line, which explains most failures. */
#pragma once

#include "text/error.h"

#include <stddef.h>

enum { PILOT_LOG_LINE_SIZE = 200 };

typedef struct {
    int from; /* the pipe, which the log owns; -1 once it has ended */
    int to;   /* the file, or -1 */
    size_t kept;
    bool line_ended;
    char last_line[PILOT_LOG_LINE_SIZE];
} PilotLog;

/* `path` may be NULL. The log can be closed even if this fails. */
bool pilot_log_open(PilotLog *log, const char *path, Error *error);
void pilot_log_drain(PilotLog *log);
void pilot_log_close(PilotLog *log);
