#include "store/autosave.h"

#include "os/folder.h"
#include "store/replay.h"
#include "store/save.h"
#include "store/save_folder.h"
#include "store/scores.h"

#include <stdio.h>

/* Between saves. Play must never be more than 5 s ahead of the disk, even if a dead line goes
 * unnoticed; and a game at rest, whose keys may come in bursts, is saved soon so that it can sleep.
 */
#define PLAYING_GAP_SECONDS 4.0
#define RESTING_GAP_SECONDS 1.0

#define SCORE_PATIENCE_SECONDS 0.3 /* on closing; a score whose lock is free needs far less */

static const char *const WRITER_NAMES[WRITER_COUNT] = {"the game in progress", "the replay",
                                                       "the score"};

/* What a job in the background works on. */
typedef struct {
    Autosave *autosave;
    const Session *session;
} Snapshot;

static void report(const Autosave *autosave, const char *what, Error *error)
{
    error_prefix(error, "could not store %s", what);
    autosave->options.warn(autosave->options.context, error);
}

static const SaveFolder *replay_folder(const Session *session)
{
    return session_people(session) != 0 ? &FOLDER_REPLAYS : &FOLDER_WATCHED;
}

static void start_replay(Autosave *autosave, const Session *session)
{
    char path[FILE_PATH_SIZE];
    Error error;
    if (!save_folder_fresh_path(autosave->paths, replay_folder(session), session->game->name, path,
                                &error) ||
        !recorder_start_kept(&autosave->automatic, autosave->paths, path, session, &error))
        report(autosave, WRITER_NAMES[WRITER_REPLAY], &error);
}

static bool write_replay(void *context, int *value, Error *error)
{
    const Snapshot *job = context;
    (void)value;
    if (!recorder_finish(&job->autosave->automatic, job->session, error))
        return false;
    save_folder_prune(job->autosave->paths, replay_folder(job->session), replay_is_valid);
    return true;
}

static void finish_replay(Autosave *autosave, const Session *session)
{
    Recorder *recorder = &autosave->automatic;
    const bool wanted = autosave->touched || session_over(session) || session_people(session) == 0;
    if (!recorder->active || recorder->ticks == 0 || !wanted) {
        recorder_abandon(recorder);
        return;
    }
    background_start(
        &autosave->writers[WRITER_REPLAY],
        (BackgroundJob){write_replay, &(Snapshot){autosave, session}, recorder->file.fd});
    recorder_let_go(recorder);
}

static bool write_score(void *context, int *rank, Error *error)
{
    const Snapshot *job = context;
    return scores_add(job->autosave->paths, job->session, rank, error);
}

static bool is_unfinished(const Session *session)
{
    return !session_over(session) || session->game->outcome(session->state).unfinished;
}

/* The save that the game came from goes only once there is a newer one, or no need for any; and not
 * if the game that wrote it is still running, and has written it again. */
static bool write_save(void *context, int *value, Error *error)
{
    const Snapshot *job = context;
    const Autosave *autosave = job->autosave;
    char folder[FILE_PATH_SIZE];
    (void)value;
    file_folder_of(autosave->path, folder);
    if (!is_unfinished(job->session))
        remove(autosave->path);
    else if (!folder_make(folder, error) || !save_store(job->session, autosave->path, error))
        return false;
    if (file_changed_at(autosave->origin) == autosave->origin_changed_at)
        remove(autosave->origin);
    save_folder_prune(autosave->paths, &FOLDER_SAVES, save_is_valid);
    return true;
}

/* Watching pilots play a save on does not use it up. */
static bool has_unsaved(const Autosave *autosave, const Session *session)
{
    return autosave->enabled && autosave->begun && autosave->changed && autosave->touched &&
           session_people(session) != 0 && autosave->options.scope != KEEP_REPLAY_ALONE;
}

void autosave_flush(Autosave *autosave, const Session *session)
{
    Error error;
    if (!has_unsaved(autosave, session))
        return;
    autosave->changed = false;
    autosave->save_failed = !autosave->path[0] && is_unfinished(session) &&
                            !save_folder_fresh_path(autosave->paths, &FOLDER_SAVES,
                                                    session->game->name, autosave->path, &error);
    if (autosave->save_failed) {
        autosave->path[0] = '\0';
        report(autosave, WRITER_NAMES[WRITER_SAVE], &error);
        return;
    }
    background_start(&autosave->writers[WRITER_SAVE],
                     (BackgroundJob){write_save, &(Snapshot){autosave, session}});
    if (!is_unfinished(session)) /* the next game gets a name with its own time */
        autosave->path[0] = '\0';
}

bool autosave_open(Autosave *autosave, const Paths *paths, const Session *session,
                   AutosaveOptions options, Error *error)
{
    *autosave = (Autosave){.paths = paths, .options = options, .saved_at = -INFINITY};
    if (paths->stores_nothing)
        return true;
    if ((options.origin && !file_path(autosave->origin, error, "%s", options.origin)) ||
        (options.record && !recorder_start(&autosave->requested, options.record, session, error)))
        return false;
    if (options.record) { /* for the unfinished recordings of games that were killed */
        char folder[FILE_PATH_SIZE];
        file_folder_of(options.record, folder);
        atomic_file_sweep(folder);
    }
    autosave->origin_changed_at = file_changed_at(autosave->origin);
    autosave->enabled = true;
    autosave->carries_on = true;
    start_replay(autosave, session);
    return true;
}

void autosave_touch(Autosave *autosave)
{
    autosave->touched = autosave->changed = true;
}

void autosave_step(Autosave *autosave, const Session *session)
{
    Error error;
    if (!autosave->enabled)
        return;
    autosave->rank = 0;
    autosave->begun = autosave->changed = true;
    if (!recorder_step(&autosave->requested, session, &error))
        report(autosave, "the recording", &error);
    if (session->commands[0].buttons & BUTTON_AGAIN) {
        finish_replay(autosave, session);
        start_replay(autosave, session);
        autosave->touched = autosave->touched && autosave->carries_on;
        return;
    }
    if (!recorder_step(&autosave->automatic, session, &error))
        report(autosave, WRITER_NAMES[WRITER_REPLAY], &error);
    if (!session_over(session))
        return;
    autosave->carries_on = session->game->outcome(session->state).carries_on;
    if (autosave->options.scope == KEEP_ALL && scores_count(session))
        background_start(&autosave->writers[WRITER_SCORE],
                         (BackgroundJob){write_score, &(Snapshot){autosave, session}});
    autosave_flush(autosave, session);
    finish_replay(autosave, session);
}

static void hear_from(Autosave *autosave, AutosaveWriter writer, double seconds)
{
    BackgroundResult result;
    if (!background_take(&autosave->writers[writer], seconds, &result))
        return;
    if (writer == WRITER_SAVE)
        autosave->save_failed = !result.done;
    if (!result.done)
        report(autosave, WRITER_NAMES[writer], &result.error);
    else if (writer == WRITER_SCORE)
        autosave->rank = result.value;
}

/* Infinite while there is nothing to save, or the last save is still being written. */
static double save_time(const Autosave *autosave, const LiveGame *live)
{
    if (!has_unsaved(autosave, &live->session) || autosave->writers[WRITER_SAVE].busy)
        return INFINITY;
    if (live->clock.paused && !autosave->pause_saved)
        return 0;
    return autosave->saved_at +
           (live_game_moving(live) ? PLAYING_GAP_SECONDS : RESTING_GAP_SECONDS);
}

bool autosave_advance(Autosave *autosave, const LiveGame *live, double now)
{
    const int rank = autosave->rank;
    for (int writer = 0; writer < WRITER_COUNT; writer++)
        hear_from(autosave, (AutosaveWriter)writer, 0);
    if (!session_over(&live->session)) /* a late score is that of an earlier game */
        autosave->rank = 0;
    autosave->pause_saved = autosave->pause_saved && live->clock.paused;
    if (now >= save_time(autosave, live)) {
        autosave->pause_saved = live->clock.paused;
        autosave_flush(autosave, &live->session);
        autosave->saved_at = now;
    }
    return autosave->rank != rank;
}

void autosave_add_polls(const Autosave *autosave, const LiveGame *live, PollSet *polls)
{
    for (int writer = 0; writer < WRITER_COUNT; writer++)
        background_add_polls(&autosave->writers[writer], polls);
    poll_set_until(polls, save_time(autosave, live));
}

void autosave_discard(Autosave *autosave)
{
    recorder_abandon(&autosave->requested);
    recorder_abandon(&autosave->automatic);
    autosave->enabled = false;
}

static void leave_score(Autosave *autosave)
{
    Error notice;
    hear_from(autosave, WRITER_SCORE, SCORE_PATIENCE_SECONDS);
    if (!autosave->writers[WRITER_SCORE].busy)
        return;
    background_detach(&autosave->writers[WRITER_SCORE]);
    error_set(&notice, "the scores are in use; yours will be stored as soon as they are free");
    autosave->options.warn(autosave->options.context, &notice);
}

bool autosave_close(Autosave *autosave, const Session *session)
{
    Error error;
    if (!autosave->enabled)
        return false;
    /* A game that has not changed is not saved again. Its line may have died long ago, and the save
     * been played on since from another. */
    hear_from(autosave, WRITER_SAVE, INFINITY);
    autosave->begun = true;
    autosave->changed = autosave->changed || autosave->save_failed;
    autosave_flush(autosave, session);
    finish_replay(autosave, session);
    if (!recorder_finish(&autosave->requested, session, &error))
        report(autosave, "the recording", &error);
    hear_from(autosave, WRITER_SAVE, INFINITY);
    hear_from(autosave, WRITER_REPLAY, INFINITY);
    leave_score(autosave);
    autosave->enabled = false;
    return !autosave->save_failed && file_exists(autosave->path);
}

bool autosave_export(const Paths *paths, const Session *session, char path[FILE_PATH_SIZE],
                     Error *error)
{
    static const SaveFolder exported = {"exported", "save", 0};
    const char *name = session->game->name;
    char folder[FILE_PATH_SIZE];
    if (paths->stores_nothing)
        return error_set(error, "this game cannot be saved");
    if (file_absolute_path(".", folder, error) &&
        save_folder_fresh_name(folder, name, "save", path, error) &&
        save_store(session, path, error))
        return true;
    return (save_folder_fresh_path(paths, &exported, name, path, error) &&
            save_store(session, path, error)) ||
           error_prefix(error, "could not store the save");
}
