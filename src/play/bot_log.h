/* A pilot's standard error: always drained, kept in a file on request, and never shown, but for
 * its last line, which explains most failures. */
#pragma once

#include "text/error.h"

#include <stddef.h>

enum { BOT_LOG_LINE_SIZE = 200 };

typedef struct {
    int from; /* the pipe, which the log owns; -1 once it has ended */
    int to;   /* the file, or -1 */
    size_t kept;
    bool line_ended;
    char last_line[BOT_LOG_LINE_SIZE];
} BotLog;

/* `path` may be NULL. The log can be closed even if this fails. */
bool bot_log_open(BotLog *log, const char *path, Error *error);
void bot_log_drain(BotLog *log);
void bot_log_close(BotLog *log);
