/* Reads a pilot program's standard error. The pipe is always drained, so that the program never
 * blocks on it. Its lines go into the game's notes and into a file, if there are such. */
#pragma once

#include "play/notes.h"

/* A line that starts so is advice from an adapter to the program's author. */
#define PILOT_LOG_HINT "spaceballs: hint: "

/* In a forfeit's message, the quotation from the log starts so. */
#define PILOT_LOG_QUOTE "; its log "

typedef struct {
    int pipe; /* from the program; -1 once it has ended */
    int file; /* -1 if the log is not kept */
    size_t bytes_written;
    Notes *notes; /* NULL if the log is private */
    int seat;
    bool line_open;
    /* A forfeit's message quotes the last line, since that explains most failures. */
    char last_line[NOTES_LINE_SIZE];
    /* Java and Node write a stack after the line that names an error, so that line is kept too,
     * until the log has gone on to other things. */
    char error_line[NOTES_LINE_SIZE];
    int lines_since_error;      /* not counting indented ones */
    char hint[NOTES_LINE_SIZE]; /* the rest of the latest line that began with PILOT_LOG_HINT */
    /* The file and line that a traceback gave for the last line, and gives for the next. */
    char place[NOTES_LINE_SIZE], next_place[NOTES_LINE_SIZE];
} PilotLog;

/* `path` and `notes` may be NULL. The log can be closed even if this fails. */
bool pilot_log_open(PilotLog *log, const char *path, Notes *notes, int seat, Error *error);

/* Takes in what the program has written, without waiting. */
void pilot_log_drain(PilotLog *log);

/* Appends the line that best explains a failure, if the log has any. */
void pilot_log_quote(const PilotLog *log, Error *why);

/* Adds a message from the game. */
void pilot_log_add_message(PilotLog *log, const char *text);

void pilot_log_close(PilotLog *log);
