#include "store/autosave.h"

#include "games/voyage.h"
#include "os/folder.h"
#include "play/attempt.h"
#include "store/replay.h"
#include "store/save.h"
#include "store/save_folder.h"
#include "store/summary.h"
#include "text/utf8.h"

#include <stdio.h>
#include <string.h>

/* The time between two saves. With the time that a save takes, a killed game loses under four
 * seconds. A game at rest, whose keys may come in bursts, is saved sooner so that the program can
 * go to sleep. */
#define PLAYING_GAP_SECONDS 3.8
#define RESTING_GAP_SECONDS 1.0

/* Between two writes of a replay. These need no process of their own, and so can come more often
 * than saves. At the slowest speed of watching, they are four seconds apart. */
enum { PUBLISH_TICKS = TICKS_PER_SECOND / 2 };

static const char *const WRITER_TASKS[WRITER_COUNT] = {"store the game in progress",
                                                       "store the replay"};
static const char RECORDING_TASK[] = "store the recording";

/* What a job in the background works on. */
typedef struct {
    Autosave *autosave;
    const Session *session;
} Job;

static bool is_unfinished(const Session *session)
{
    if (session->attempt)
        return session->attempt->status == ATTEMPT_RUNNING;
    return !session_over(session) || session->game->outcome(session->state).unfinished;
}

static const SaveFolder *replay_folder(const Session *session)
{
    return session_people(session) != 0 ? &FOLDER_REPLAYS : &FOLDER_WATCHED;
}

static bool replay_is_wanted(const Autosave *autosave, const Session *session)
{
    if (session->attempt && session->attempt->status != ATTEMPT_RUNNING)
        return session->attempt->status == ATTEMPT_WON;
    return autosave->automatic.ticks > 0 &&
           (autosave->touched || session_over(session) || session_people(session) == 0);
}

static void start_replay(Autosave *autosave, const LiveGame *live)
{
    const Session *session = live->session;
    char stem[SCHEMA_TEXT_SIZE];
    char path[FILE_PATH_SIZE];
    Error error;
    if (session->attempt && session->attempt->date) {
        daily_name(attempt_daily(session->attempt), stem);
        utf8_append(stem, sizeof stem, SUMMARY_UNFINISHED_MARK);
    } else {
        utf8_format(stem, sizeof stem, "%s", session->game->name);
    }
    if (!save_folder_fresh_path(autosave->paths, replay_folder(session), stem, path, &error) ||
        !recorder_start_kept(&autosave->automatic, autosave->paths, path, session, &error))
        live_game_warn(live, WRITER_TASKS[WRITER_REPLAY], &error);
}

static void publish_replays(Autosave *autosave, const LiveGame *live)
{
    const Session *session = live->session;
    Error error;
    if (autosave->steps > 0 && !recorder_publish(&autosave->requested, session, &error))
        live_game_warn(live, RECORDING_TASK, &error);
    if (replay_is_wanted(autosave, session) &&
        !recorder_publish(&autosave->automatic, session, &error))
        live_game_warn(live, WRITER_TASKS[WRITER_REPLAY], &error);
}

/* The list of replays judges no goals, so a file's name tells it that a mission or a daily was
 * won. */
static void name_after_mission(Autosave *autosave, const Attempt *attempt)
{
    char stem[SCHEMA_TEXT_SIZE];
    char path[FILE_PATH_SIZE];
    Error ignored; /* then the replay keeps the name that it began with */
    if (attempt->date)
        daily_name(attempt_daily(attempt), stem);
    else
        utf8_format(stem, sizeof stem, SUMMARY_MISSION_PREFIX "%s",
                    attempt->in_campaign ? attempt->name : "own");
    if (save_folder_fresh_path(autosave->paths, &FOLDER_REPLAYS, stem, path, &ignored) &&
        rename(autosave->automatic.file.target, path) == 0)
        memcpy(autosave->automatic.file.target, path, sizeof path);
}

static bool write_replay(void *context, int *value, Error *error)
{
    const Job *job = context;
    const Attempt *attempt = job->session->attempt;
    (void)value;
    if (!recorder_finish(&job->autosave->automatic, job->session, error))
        return false;
    if (attempt && attempt->status == ATTEMPT_WON)
        name_after_mission(job->autosave, attempt);
    save_folder_mark_newest(job->autosave->paths, replay_folder(job->session),
                            job->autosave->automatic.file.target, replay_is_valid);
    return true;
}

static void finish_replay(Autosave *autosave, const Session *session)
{
    Recorder *recorder = &autosave->automatic;
    if (recorder->active && replay_is_wanted(autosave, session)) {
        background_start(
            &autosave->writers[WRITER_REPLAY],
            (BackgroundJob){write_replay, &(Job){autosave, session}, recorder->file.fd});
        recorder_detach(recorder);
    } else if (recorder->active && recorder->file.published) {
        remove(recorder->file.target);
    }
    recorder_abandon(recorder);
}

/* The save that the game came from is removed only once there is a newer one, or no need for any.
 * It stays if the game that wrote it is still running, and has written it again. `value` says
 * whether the game has a save. */
static bool write_save(void *context, int *value, Error *error)
{
    const Job *job = context;
    const Autosave *autosave = job->autosave;
    char folder[FILE_PATH_SIZE];
    file_folder_of(autosave->path, folder);
    *value = is_unfinished(job->session);
    if (!*value)
        remove(autosave->path);
    else if (!folder_make(folder, error) || !save_store(job->session, autosave->path, error))
        return false;
    if (file_changed_at(autosave->origin) == autosave->origin_changed_at)
        remove(autosave->origin);
    save_folder_mark_newest(autosave->paths, &FOLDER_SAVES, autosave->path, save_is_valid);
    if (paths_state(autosave->paths, FOLDER_TICKETS.folder, folder, error) && file_exists(folder))
        save_folder_mark_newest(autosave->paths, &FOLDER_TICKETS, "", file_exists);
    return true;
}

/* A save is not used up by watching pilots play it on. */
static bool has_unsaved(const Autosave *autosave, const Session *session)
{
    return autosave->enabled && autosave->steps > 0 && autosave->changed && autosave->touched &&
           session_people(session) != 0 && !autosave->options.replay_only;
}

static const char *save_stem(const Session *session)
{
    const Game *game = session->game;
    if (!session->attempt)
        return voyage_is_played(game, session->state) ? game->rule_sets[game->voyage->rule_set]
                                                      : game->name;
    return session->attempt->date ? "daily" : "mission";
}

static void start_save(Autosave *autosave, const LiveGame *live)
{
    const Session *session = live->session;
    Error error;
    if (!has_unsaved(autosave, session))
        return;
    autosave->changed = false;
    autosave->save_failed = !autosave->path[0] && is_unfinished(session) &&
                            !save_folder_fresh_path(autosave->paths, &FOLDER_SAVES,
                                                    save_stem(session), autosave->path, &error);
    if (autosave->save_failed) {
        autosave->path[0] = '\0';
        live_game_warn(live, WRITER_TASKS[WRITER_SAVE], &error);
        return;
    }
    background_start(&autosave->writers[WRITER_SAVE],
                     (BackgroundJob){write_save, &(Job){autosave, session}});
    if (!is_unfinished(session)) /* the next game gets a name of its own */
        autosave->path[0] = '\0';
}

bool autosave_open(Autosave *autosave, const Paths *paths, const Session *session,
                   AutosaveOptions options, Error *error)
{
    char folder[FILE_PATH_SIZE];
    *autosave = (Autosave){0};
    if (paths->stores_nothing)
        return true;
    if (options.origin && !file_path(autosave->origin, error, "%s", options.origin))
        return false;
    if (options.record) {
        /* This only tries the path. The recording starts with the game, whose names are then known.
         */
        if (!recorder_start(&autosave->requested, options.record, session, error))
            return false;
        recorder_abandon(&autosave->requested);
        file_folder_of(options.record, folder);
        atomic_file_sweep(folder);
    }
    autosave->paths = paths;
    autosave->options = options;
    autosave->origin_changed_at = file_changed_at(autosave->origin);
    autosave->saved_at = -INFINITY;
    autosave->touched = options.resumed;
    autosave->carries_on = true;
    autosave->has_save = file_exists(autosave->origin);
    return true;
}

static void began(void *self, LiveGame *live)
{
    Autosave *autosave = self;
    const Session *session = live->session;
    const char *record = autosave->options.record;
    Error error;
    if (!autosave->paths)
        return;
    if (!autosave->enabled && record &&
        !recorder_start(&autosave->requested, record, session, &error))
        live_game_warn(live, RECORDING_TASK, &error);
    autosave->enabled = true;
    autosave->touched = autosave->options.in_room || (autosave->touched && autosave->carries_on);
    start_replay(autosave, live);
}

static void stepped(void *self, LiveGame *live)
{
    Autosave *autosave = self;
    const Session *session = live->session;
    Error error;
    if (!autosave->enabled)
        return;
    autosave->changed = true;
    if (!recorder_step(&autosave->requested, session, &error))
        live_game_warn(live, RECORDING_TASK, &error);
    if (session->new_round && !session->attempt) /* that step is in neither round's replay */
        recorder_abandon(&autosave->automatic);
    if (!recorder_step(&autosave->automatic, session, &error))
        live_game_warn(live, WRITER_TASKS[WRITER_REPLAY], &error);
    if (++autosave->steps % PUBLISH_TICKS == 0)
        publish_replays(autosave, live);
}

static void store_now(void *self, LiveGame *live)
{
    publish_replays(self, live);
    start_save(self, live);
}

static void ended(void *self, LiveGame *live)
{
    Autosave *autosave = self;
    const Session *session = live->session;
    Error error;
    autosave->changed = true;
    autosave->steps++; /* a resumed try may be given up before its first step */
    autosave->carries_on = session->attempt ? is_unfinished(session)
                                            : session->game->outcome(session->state).carries_on;
    store_now(autosave, live);
    if (!session->attempt || !is_unfinished(session))
        finish_replay(autosave, session);
    /* No step leads from one try to the next, so a recording holds one try. */
    if (session->attempt && !is_unfinished(session) &&
        !recorder_finish(&autosave->requested, session, &error))
        live_game_warn(live, RECORDING_TASK, &error);
}

static void acted(void *self, LiveGame *live)
{
    Autosave *autosave = self;
    (void)live;
    autosave->touched = autosave->changed = true;
}

static void poll_result(Autosave *autosave, const LiveGame *live, AutosaveWriter writer,
                        double seconds)
{
    BackgroundResult result;
    if (!background_take(&autosave->writers[writer], seconds, &result))
        return;
    if (!result.done)
        live_game_warn(live, WRITER_TASKS[writer], &result.error);
    if (writer == WRITER_SAVE) {
        autosave->save_failed = !result.done;
        autosave->has_save = result.done ? result.value : autosave->has_save;
    }
}

/* Infinite while there is nothing to save, or the last save is still being written. A save that has
 * failed is tried again, even in a pause. */
static double save_time(const Autosave *autosave, const LiveGame *live)
{
    if (autosave->writers[WRITER_SAVE].busy)
        return INFINITY;
    if (autosave->save_failed)
        return autosave->saved_at + PLAYING_GAP_SECONDS;
    if (!has_unsaved(autosave, live->session))
        return INFINITY;
    return autosave->saved_at +
           (live_game_moving(live) ? PLAYING_GAP_SECONDS : RESTING_GAP_SECONDS);
}

static bool advance(void *self, LiveGame *live, double now)
{
    Autosave *autosave = self;
    for (int writer = 0; writer < WRITER_COUNT; writer++)
        poll_result(autosave, live, (AutosaveWriter)writer, 0);
    if (now >= save_time(autosave, live)) {
        autosave->changed = true;
        autosave->saved_at = now;
        store_now(autosave, live);
    }
    return false;
}

static void add_polls(const void *self, const LiveGame *live, PollSet *polls)
{
    const Autosave *autosave = self;
    for (int writer = 0; writer < WRITER_COUNT; writer++)
        background_add_polls(&autosave->writers[writer], polls);
    poll_set_until(polls, save_time(autosave, live));
}

const ListenerType AUTOSAVE_LISTENER = {
    .began = began,
    .stepped = stepped,
    .ended = ended,
    .acted = acted,
    .paused = store_now,
    .advance = advance,
    .add_polls = add_polls,
};

void autosave_discard(Autosave *autosave)
{
    recorder_abandon(&autosave->requested);
    recorder_abandon(&autosave->automatic);
    autosave->enabled = false;
}

bool autosave_close(Autosave *autosave, LiveGame *live)
{
    Error error;
    if (!autosave->enabled)
        return false;
    /* A game that has not changed is not saved again. Its connection may have died long ago, and
     * the save been played on since from another terminal. */
    poll_result(autosave, live, WRITER_SAVE, INFINITY);
    autosave->steps++;
    autosave->changed = autosave->changed || autosave->save_failed;
    start_save(autosave, live);
    finish_replay(autosave, live->session);
    if (!recorder_finish(&autosave->requested, live->session, &error))
        live_game_warn(live, RECORDING_TASK, &error);
    poll_result(autosave, live, WRITER_SAVE, INFINITY);
    poll_result(autosave, live, WRITER_REPLAY, INFINITY);
    const bool saved = !autosave->save_failed && file_exists(autosave->path);
    *autosave = (Autosave){0};
    return saved;
}

bool autosave_export(const Paths *paths, const Session *session, char path[FILE_PATH_SIZE],
                     Error *error)
{
    static const SaveFolder exported = {"exported", "save", 0};
    const char *name = save_stem(session);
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
