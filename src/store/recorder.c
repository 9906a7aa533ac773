#include "store/recorder.h"

#include "os/descriptor.h"
#include "store/command_lines.h"
#include "store/game_header.h"
#include "store/replay.h"

/* It stops short of the readers' limit, with room for the last ticks and the result. */
enum { FLUSH_BYTES = 16384, MOST_BYTES = FILE_MAX_BYTES - 4 * FLUSH_BYTES };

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
    *recorder = (Recorder){0};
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

bool recorder_step(Recorder *recorder, const Session *session, Error *error)
{
    char hash[REPLAY_TEXT_SIZE];
    if (!recorder->active)
        return true;
    command_lines_write(session, recorder->commands, &recorder->text);
    if (session->new_setup) { /* whole, since no step of the rules led to it */
        buffer_put(&recorder->text, "setup\n");
        game_header_write(session, &recorder->text);
        schema_write(session->game->schema, session->state, &recorder->text);
    }
    replay_hash(session, hash);
    buffer_printf(&recorder->text, "tick %s\n", hash);
    recorder->ticks++;
    if (recorder->written > MOST_BYTES)
        return recorder_finish(recorder, session, error) &&
               error_set(error, "%s: the replay ends here, at the limit of 64 MiB",
                         recorder->file.target);
    return recorder->text.size < FLUSH_BYTES || flush(recorder, error);
}

bool recorder_finish(Recorder *recorder, const Session *session, Error *error)
{
    char result[REPLAY_TEXT_SIZE];
    if (!recorder->active)
        return true;
    replay_result(session, recorder->ticks, result);
    buffer_printf(&recorder->text, "result %s\n", result);
    const bool finished = flush(recorder, error) && atomic_file_commit(&recorder->file, error);
    recorder_abandon(recorder);
    return finished;
}
