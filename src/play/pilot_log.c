#include "play/pilot_log.h"

#include "os/descriptor.h"
#include "os/file.h"

#include <string.h>

/* What a pipe holds. Stopping there keeps a pilot that floods from holding us. */
enum { DRAIN_BYTES = 65536 };

bool pilot_log_open(PilotLog *log, const char *path, Error *error)
{
    *log = (PilotLog){.from = -1, .to = -1};
    if (!path)
        return true;
    log->to = file_create(path, error);
    return log->to >= 0;
}

static void note_last_line(PilotLog *log, const char *bytes, size_t count)
{
    size_t length = strlen(log->last_line);
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] == '\n' || bytes[i] == '\r' || bytes[i] == '\0') {
            log->line_ended = true;
            continue;
        }
        if (log->line_ended)
            length = 0;
        log->line_ended = false;
        if (length + 1 < sizeof log->last_line)
            log->last_line[length++] = bytes[i];
    }
    log->last_line[length] = '\0';
}

void pilot_log_drain(PilotLog *log)
{
    char bytes[DRAIN_BYTES];
    const long count = log->from < 0 ? -1 : descriptor_read(log->from, bytes, sizeof bytes);
    if (count == 0)
        descriptor_close(&log->from);
    if (count <= 0)
        return;
    note_last_line(log, bytes, (size_t)count);
    if (log->to >= 0 && log->kept < FILE_MAX_BYTES && file_write_all(log->to, bytes, (size_t)count))
        log->kept += (size_t)count;
}

void pilot_log_close(PilotLog *log)
{
    descriptor_close(&log->from);
    descriptor_close(&log->to);
}
