#include "play/pilot_log.h"

#include "os/descriptor.h"
#include "os/file.h"

#include <string.h>

/* What a pipe holds. Stopping there keeps a pilot that floods from holding us. */
enum { DRAIN_BYTES = 65536 };

bool pilot_log_open(PilotLog *log, const char *path, Notes *notes, int seat, Error *error)
{
    *log = (PilotLog){.from = -1, .to = -1, .notes = notes, .seat = seat};
    if (!path)
        return true;
    log->to = file_create(path, error);
    return log->to >= 0;
}

static void end_line(PilotLog *log)
{
    if (log->line_open)
        notes_log(log->notes, log->seat, log->last_line);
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

static void keep(PilotLog *log, const char *bytes, size_t count)
{
    if (log->to >= 0 && log->kept < FILE_MAX_BYTES && file_write_all(log->to, bytes, count))
        log->kept += count;
}

void pilot_log_drain(PilotLog *log)
{
    char bytes[DRAIN_BYTES];
    const long count = log->from < 0 ? -1 : descriptor_read(log->from, bytes, sizeof bytes);
    if (count == 0)
        descriptor_close(&log->from);
    if (count <= 0)
        return;
    split_lines(log, bytes, (size_t)count);
    keep(log, bytes, (size_t)count);
}

void pilot_log_remark(PilotLog *log, const char *text)
{
    notes_log(log->notes, log->seat, text);
    keep(log, text, strlen(text));
    keep(log, "\n", 1);
}

void pilot_log_close(PilotLog *log)
{
    end_line(log);
    descriptor_close(&log->from);
    descriptor_close(&log->to);
}
