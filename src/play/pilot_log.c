#include "play/pilot_log.h"

#include "os/descriptor.h"
#include "os/file.h"
#include "os/supervisor.h"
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

/* Copies a line of the log without the path of the program's copy, which differs in every game. */
static void drop_copy_path(const char *line, char out[NOTES_LINE_SIZE])
{
    static const char copy[] = "/" SUPERVISOR_COPY_NAME "/";
    out[0] = '\0';
    for (const char *found; (found = strstr(line, copy)); line = found + strlen(copy)) {
        const char *start = found;
        while (start > line && !strchr(" '\"`(", start[-1]))
            start--;
        utf8_append(out, NOTES_LINE_SIZE, "%.*s", (int)(start - line), line);
    }
    utf8_append(out, NOTES_LINE_SIZE, "%s", line);
}

/* Python names an error's place in the indented lines before it. The last place outside Python's
 * own library is the one that the author can mend. */
static void remember_place(PilotLog *log, const char *line)
{
    static const char before[] = "  File \"";
    static const char between[] = "\", line ";
    const char *end = strncmp(line, before, strlen(before)) == 0 ? strstr(line, between) : NULL;
    if (end && !strstr(line, "/lib/python")) {
        const char *name = end;
        const char *number = end + strlen(between);
        while (name > line + strlen(before) && name[-1] != '/')
            name--;
        utf8_format(log->next_place, sizeof log->next_place, "%.*s:%.*s: ", (int)(end - name), name,
                    (int)strspn(number, "0123456789"), number);
    }
    log->place[0] = '\0';
    if (line[0] != ' ') {
        memcpy(log->place, log->next_place, sizeof log->place);
        log->next_place[0] = '\0';
    }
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
    char line[NOTES_LINE_SIZE];
    if (!log->line_open)
        return;
    if (log->notes) {
        drop_copy_path(log->last_line, line);
        notes_log(log->notes, log->seat, line);
    }
    if (strncmp(log->last_line, PILOT_LOG_HINT, prefix) == 0)
        utf8_format(log->hint, sizeof log->hint, "%s", log->last_line + prefix);
    remember_place(log, log->last_line);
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

void pilot_log_quote(const PilotLog *log, Error *why)
{
    const bool ends_later = log->error_line[0] && strcmp(log->error_line, log->last_line) != 0;
    char line[NOTES_LINE_SIZE];
    drop_copy_path(ends_later ? log->error_line : log->last_line, line);
    if (line[0])
        utf8_append(why->message, ERROR_SIZE, PILOT_LOG_QUOTE "%s: %s%s",
                    ends_later ? "says" : "ends", ends_later || log->line_open ? "" : log->place,
                    line);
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
