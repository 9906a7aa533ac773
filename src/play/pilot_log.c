#include "play/pilot_log.h"

#include "os/file.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* What a pipe holds. Stopping there keeps a pilot that floods from holding us. */
enum { DRAIN_BYTES = 65536 };

bool pilot_log_open(PilotLog *log, const char *path, Error *error)
{
    *log = (PilotLog){.from = -1, .to = -1};
    if (!path)
        return true;
    log->to = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return log->to >= 0 || error_system(error, "%s", path);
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
    const ssize_t count = log->from < 0 ? -1 : read(log->from, bytes, sizeof bytes);
    if (count == 0) {
        close(log->from);
        log->from = -1;
    }
    if (count <= 0)
        return;
    note_last_line(log, bytes, (size_t)count);
    if (log->to >= 0 && log->kept < FILE_MAX_BYTES && file_write_all(log->to, bytes, (size_t)count))
        log->kept += (size_t)count;
}

void pilot_log_close(PilotLog *log)
{
    if (log->from >= 0)
        close(log->from);
    if (log->to >= 0)
        close(log->to);
    log->from = log->to = -1;
}
