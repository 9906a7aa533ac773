#include "store/recorder.h"

#include "os/descriptor.h"
#include "store/game_lines.h"
#include "store/replay.h"

#include <assert.h>

/* It stops short of its limit, with room for the last ticks and the result. */
enum { FLUSH_BYTES = 16384, SPARE_BYTES = 4 * FLUSH_BYTES, MEBIBYTE = 1 << 20 };

/* Logs and drawings may take this part of it, so that they never crowd out the game itself. */
enum { NOTES_SHARE = 4 };

void recorder_abandon(Recorder *recorder)
{
    if (recorder->active)
        atomic_file_abandon(&recorder->file);
    buffer_free(&recorder->text);
    recorder->active = false;
}

void recorder_let_go(Recorder *recorder)
{
    if (recorder->active)
        descriptor_close(&recorder->file.fd);
    recorder_abandon(recorder);
}

static bool flush(Recorder *recorder, Error *error)
{
    if (!atomic_file_add(&recorder->file, &recorder->text, error)) {
        recorder_abandon(recorder);
        return false;
    }
    recorder->written += recorder->text.size;
    buffer_clear(&recorder->text);
    return true;
}

bool recorder_start(Recorder *recorder, const char *path, const Session *session, Error *error)
{
    *recorder = (Recorder){.max_bytes = FILE_MAX_BYTES};
    if (file_has_content(path) && !replay_is_valid(path))
        return error_set(
            error, "%s: not a replay that this version can play, so it will not be overwritten",
            path);
    if (!atomic_file_open(&recorder->file, path, error))
        return false;
    recorder->active = true;
    buffer_printf(&recorder->text, "spaceballs-replay %d\n", GAME_FORMAT_VERSION);
    game_header_write(session, &recorder->text);
    for (int seat = 0; seat < session->seat_count; seat++) {
        buffer_put(&recorder->text, "player");
        buffer_word(&recorder->text, session->seats[seat].name);
        buffer_put(&recorder->text, "\n");
    }
    schema_write(session->game->schema, session->state, &recorder->text);
    return true;
}

bool recorder_start_kept(Recorder *recorder, const Paths *paths, const char *path,
                         const Session *session, Error *error)
{
    const bool started = recorder_start(recorder, path, session, error);
    if (paths->max_replay_bytes > 0 && paths->max_replay_bytes < recorder->max_bytes)
        recorder->max_bytes = paths->max_replay_bytes;
    return started;
}

bool recorder_is_full(const Recorder *recorder)
{
    return recorder->active && recorder->written + SPARE_BYTES > recorder->max_bytes;
}

static void write_notes(Recorder *recorder, const Notes *notes)
{
    const size_t most = recorder->max_bytes / NOTES_SHARE;
    const size_t before = recorder->text.size;
    if (recorder->note_bytes > most || recorder->written + most > recorder->max_bytes)
        return;
    note_lines_write(notes, &recorder->text);
    recorder->note_bytes += recorder->text.size - before;
    if (recorder->note_bytes <= most)
        return;
    buffer_put(&recorder->text, "log 1");
    buffer_word(&recorder->text, "spaceballs: the replay has no room for more logs or drawings");
    buffer_put(&recorder->text, "\ndraw 1 clear\ndraw 2 clear\n");
}

bool recorder_step(Recorder *recorder, const Session *session, Error *error)
{
    char hash[REPLAY_TEXT_SIZE];
    if (!recorder->active)
        return true;
    command_lines_write(session, recorder->commands, &recorder->text);
    if (session->notes)
        write_notes(recorder, session->notes);
    if (session->new_setup) { /* whole, since no step of the rules led to it */
        buffer_put(&recorder->text, "setup\n");
        game_header_write(session, &recorder->text);
        schema_write(session->game->schema, session->state, &recorder->text);
    }
    replay_hash(session, hash);
    buffer_printf(&recorder->text, "tick %s\n", hash);
    recorder->ticks++;
    if (recorder_is_full(recorder))
        return recorder_finish(recorder, session, error) &&
               error_set(error, "%s: the replay ends here, at the limit of %.3g MiB",
                         recorder->file.target, (double)recorder->max_bytes / MEBIBYTE);
    return recorder->text.size < FLUSH_BYTES || flush(recorder, error);
}

static bool write_result(Recorder *recorder, const Session *session, Error *error)
{
    char result[REPLAY_TEXT_SIZE];
    replay_result(session, recorder->ticks, result);
    buffer_printf(&recorder->text, "result %s\n", result);
    return flush(recorder, error);
}

bool recorder_finish(Recorder *recorder, const Session *session, Error *error)
{
    if (!recorder->active)
        return true;
    const bool finished =
        write_result(recorder, session, error) && atomic_file_commit(&recorder->file, error);
    recorder_abandon(recorder);
    return finished;
}

bool recorder_take(Recorder *recorder, const Session *session, Buffer *text, Error *error)
{
    assert(recorder->active);
    const bool taken =
        write_result(recorder, session, error) && file_read(recorder->file.hidden, text, error);
    recorder_abandon(recorder);
    return taken;
}
