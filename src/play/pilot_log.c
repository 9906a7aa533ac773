#include "play/pilot_log.h"

#include "os/descriptor.h"
#include "os/file.h"
#include "text/utf8.h"

#include <string.h>

/* The most that is read from a log at once, which is what a pipe holds. The limit keeps a pilot
 * that floods its log from stalling the game. */
enum { DRAIN_BYTES = 65536 };

enum { MAX_LINES_AFTER_ERROR = 2 }; /* Node ends with a brace and its version */

bool pilot_log_open(PilotLog *log, const char *path, Notes *notes, int seat, Error *error)
{
    *log = (PilotLog){.pipe = -1, .file = -1, .notes = notes, .seat = seat};
    if (!path)
        return true;
    log->file = file_create(path, error);
    return log->file >= 0;
}

static void remember_error(PilotLog *log)
{
    const char *line = log->last_line;
    if (line[0] == ' ')
        return;
    if (strstr(line, "Error") || strstr(line, "Exception")) {
        memcpy(log->error_line, line, sizeof log->error_line);
        log->lines_since_error = 0;
    } else if (++log->lines_since_error > MAX_LINES_AFTER_ERROR) {
        log->error_line[0] = '\0';
    }
}

static void end_line(PilotLog *log)
{
    const size_t prefix = strlen(PILOT_LOG_HINT);
    if (log->line_open && log->notes)
        notes_log(log->notes, log->seat, log->last_line);
    if (log->line_open && strncmp(log->last_line, PILOT_LOG_HINT, prefix) == 0)
        utf8_format(log->hint, sizeof log->hint, "%s", log->last_line + prefix);
    if (log->line_open)
        remember_error(log);
    log->line_open = false;
}

static void split_lines(PilotLog *log, const char *bytes, size_t count)
{
    size_t length = strlen(log->last_line);
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] == '\n' || bytes[i] == '\r' || bytes[i] == '\0') {
            end_line(log);
            continue;
        }
        if (!log->line_open)
            length = 0;
        log->line_open = true;
        if (length + 1 < sizeof log->last_line)
            log->last_line[length++] = (char)(bytes[i] == '\t' ? ' ' : bytes[i]);
        log->last_line[length] = '\0';
    }
}

static void write_to_file(PilotLog *log, const char *bytes, size_t count)
{
    if (log->file >= 0 && log->bytes_written < FILE_MAX_BYTES &&
        file_write_all(log->file, bytes, count))
        log->bytes_written += count;
}

void pilot_log_drain(PilotLog *log)
{
    char bytes[DRAIN_BYTES];
    const long count = log->pipe < 0 ? -1 : descriptor_read(log->pipe, bytes, sizeof bytes);
    if (count == 0)
        descriptor_close(&log->pipe);
    if (count <= 0)
        return;
    split_lines(log, bytes, (size_t)count);
    write_to_file(log, bytes, (size_t)count);
}

void pilot_log_add_message(PilotLog *log, const char *text)
{
    if (log->notes)
        notes_log(log->notes, log->seat, text);
    write_to_file(log, text, strlen(text));
    write_to_file(log, "\n", 1);
}

void pilot_log_close(PilotLog *log)
{
    end_line(log);
    descriptor_close(&log->pipe);
    descriptor_close(&log->file);
}
