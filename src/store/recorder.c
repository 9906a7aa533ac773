#include "store/recorder.h"

#include "os/descriptor.h"
#include "store/game_lines.h"
#include "store/replay.h"

#include <assert.h>

enum {
    WRITE_BYTES = 16384,
    SPARE_BYTES = 3 * WRITE_BYTES,  /* left below the size limit for the last tick and the result */
    MAX_UNWRITTEN_BYTES = MEBIBYTE, /* minutes of play, for a full disk to get some room again */
    MAX_MISSION_BYTES = MEBIBYTE / 4,
};

/* Logs and drawings may take a quarter of the size limit, so that they never crowd out the game
 * itself. */
enum { NOTES_SHARE = 4 };

void recorder_abandon(Recorder *recorder)
{
    if (recorder->active)
        atomic_file_abandon(&recorder->file);
    buffer_free(&recorder->text);
    recorder->active = false;
}

void recorder_detach(Recorder *recorder)
{
    if (recorder->active)
        descriptor_close(&recorder->file.fd);
    recorder_abandon(recorder);
}

static bool write_lines(Recorder *recorder, const Session *session, Error *error)
{
    Buffer tail = {0};
    char result[REPLAY_TEXT_SIZE];
    replay_result(session, recorder->ticks, result);
    buffer_printf(&tail, "%sresult %s\n", buffer_text(&recorder->text), result);
    tail.failed = tail.failed || recorder->text.failed;
    const bool written = atomic_file_replace_tail(&recorder->file, recorder->written, &tail, error);
    buffer_free(&tail);
    if (written) {
        recorder->written += recorder->text.size;
        buffer_clear(&recorder->text);
    } else if (recorder->text.size > MAX_UNWRITTEN_BYTES) {
        recorder_abandon(recorder);
    }
    recorder->write_at = recorder->text.size + WRITE_BYTES;
    return written;
}

/* A mission's file that would crowd out the game is left out. */
static void write_attempt(Recorder *recorder, const Attempt *attempt)
{
    if (!attempt || attempt->file.size > MAX_MISSION_BYTES)
        return;
    attempt_lines_write(attempt, &recorder->text);
    mission_file_write(attempt, &recorder->text);
    recorder->counts = attempt->counts;
}

bool recorder_start(Recorder *recorder, const char *path, const Session *session, Error *error)
{
    *recorder = (Recorder){.write_at = WRITE_BYTES, .max_bytes = FILE_MAX_BYTES};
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
    for (int seat = 0; seat < session->seat_count; seat++)
        if (session->seats[seat].pilot.kind == PILOT_PROGRAM)
            buffer_printf(&recorder->text, "program %d\n", seat + 1);
    schema_write(session->game->schema, session->state, &recorder->text);
    write_attempt(recorder, session->attempt);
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
    return recorder->active &&
           recorder->written + recorder->write_at + SPARE_BYTES > recorder->max_bytes;
}

/* Call this before the step's commands are written. */
static bool somebody_resigns(const Recorder *recorder, const Session *session)
{
    for (int seat = 0; seat < session->seat_count; seat++)
        if (session->commands[seat].buttons & ~recorder->commands[seat].buttons & BUTTON_RESIGN)
            return true;
    return false;
}

/* `explains` is true in a tick whose notes may say why a pilot forfeited. Those are written even
 * when the notes have had their share. */
static void write_notes(Recorder *recorder, const Session *session, bool explains)
{
    const size_t most = recorder->max_bytes / NOTES_SHARE;
    const size_t before = recorder->text.size;
    if ((recorder->note_bytes > most && !explains) ||
        recorder->written + most > recorder->max_bytes)
        return;
    note_lines_write(session->notes, &recorder->text);
    recorder->note_bytes += recorder->text.size - before;
    if (recorder->note_bytes <= most)
        return;
    buffer_put(&recorder->text, "log 1");
    buffer_word(&recorder->text, "spaceballs: the replay has no room for more logs or drawings");
    buffer_put(&recorder->text, "\n");
    for (int seat = 0; seat < session->seat_count; seat++)
        buffer_printf(&recorder->text, "draw %d clear\n", seat + 1);
}

bool recorder_step(Recorder *recorder, const Session *session, Error *error)
{
    char hash[REPLAY_TEXT_SIZE];
    if (!recorder->active)
        return true;
    const bool explains = session_over(session) || somebody_resigns(recorder, session);
    command_lines_write(session, recorder->commands, &recorder->text);
    if (session->notes)
        write_notes(recorder, session, explains);
    if (session->attempt && !session->attempt->date)
        used_line_write(session->attempt, &recorder->counts, &recorder->text);
    if (session->snapshot) {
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
    return recorder->text.size < recorder->write_at || write_lines(recorder, session, error);
}

bool recorder_publish(Recorder *recorder, const Session *session, Error *error)
{
    if (!recorder->active || (recorder->file.published && recorder->text.size == 0))
        return true;
    if (!write_lines(recorder, session, error))
        return false;
    if (recorder->file.published || atomic_file_publish(&recorder->file, error))
        return true;
    recorder_abandon(recorder);
    return false;
}

bool recorder_copy(Recorder *recorder, const Session *session, Buffer *text, Error *error)
{
    assert(recorder->active && !recorder->file.published);
    return write_lines(recorder, session, error) && file_read(recorder->file.hidden, text, error);
}

bool recorder_finish(Recorder *recorder, const Session *session, Error *error)
{
    if (!recorder->active)
        return true;
    const bool finished =
        write_lines(recorder, session, error) && atomic_file_commit(&recorder->file, error);
    recorder_abandon(recorder);
    return finished;
}
