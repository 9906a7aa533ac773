/* A pilot's standard error. It is always drained, goes line by line into the game's notes, and is
 * kept in a file on request. */
#pragma once

#include "play/notes.h"

typedef struct {
    int from; /* the pipe, which the log owns; -1 once it has ended */
    int to;   /* the file, or -1 */
    size_t kept;
    Notes *notes;
    int seat;
    bool line_open;
    char last_line[NOTES_LINE_SIZE]; /* it explains most failures */
} PilotLog;

/* `path` may be NULL. The log can be closed even if this fails. */
bool pilot_log_open(PilotLog *log, const char *path, Notes *notes, int seat, Error *error);
void pilot_log_drain(PilotLog *log);

/* Adds a line of our own. */
void pilot_log_remark(PilotLog *log, const char *text);
void pilot_log_close(PilotLog *log);
