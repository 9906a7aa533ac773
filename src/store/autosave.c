#include "store/autosave.h"

#include "store/replay.h"
#include "store/save.h"
#include "store/save_folder.h"
#include "store/scores.h"

#include <stdio.h>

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
        !recorder_start(&autosave->automatic, path, session, &error))
        report(autosave, "the replay", &error);
}

static void finish_replay(Autosave *autosave, const Session *session)
{
    Error error;
    if (!autosave->automatic.active || autosave->automatic.ticks == 0)
        recorder_abandon(&autosave->automatic);
    else if (recorder_finish(&autosave->automatic, session, &error))
        save_folder_prune(autosave->paths, replay_folder(session), replay_is_valid);
    else
        report(autosave, "the replay", &error);
}

bool autosave_open(Autosave *autosave, const Paths *paths, const Session *session,
                   AutosaveOptions options, Error *error)
{
    *autosave = (Autosave){.paths = paths, .options = options};
    if (paths->stores_nothing || session->game->ranking == RANK_NONE)
        return true;
    if ((options.origin && !file_path(autosave->origin, error, "%s", options.origin)) ||
        (options.record && !recorder_start(&autosave->requested, options.record, session, error)))
        return false;
    autosave->enabled = true;
    start_replay(autosave, session);
    return true;
}

void autosave_step(Autosave *autosave, const Session *session)
{
    Error error;
    if (!autosave->enabled)
        return;
    autosave->rank = 0;
    if (!recorder_step(&autosave->requested, session, &error))
        report(autosave, "the recording", &error);
    if (session->commands[0].buttons & BUTTON_AGAIN) {
        finish_replay(autosave, session);
        start_replay(autosave, session);
        return;
    }
    if (!recorder_step(&autosave->automatic, session, &error))
        report(autosave, "the replay", &error);
    if (!session_over(session))
        return;
    finish_replay(autosave, session);
    if (!scores_add(autosave->paths, session, &autosave->rank, &error)) {
        autosave->rank = 0;
        report(autosave, "the score", &error);
    }
}

static bool store_save(const Autosave *autosave, const Session *session)
{
    char path[FILE_PATH_SIZE];
    Error error;
    if (save_folder_fresh_path(autosave->paths, &FOLDER_SAVES, session->game->name, path, &error) &&
        save_store(session, path, &error))
        return true;
    report(autosave, "the game in progress", &error);
    return false;
}

void autosave_discard(Autosave *autosave)
{
    recorder_abandon(&autosave->requested);
    recorder_abandon(&autosave->automatic);
    autosave->enabled = false;
}

bool autosave_close(Autosave *autosave, const Session *session)
{
    Error error;
    if (!autosave->enabled)
        return false;
    const bool unfinished =
        !session_over(session) || session->game->outcome(session->state).unfinished;
    /* The save comes first, since a second signal may not leave time for the rest. Watching pilots
     * play a save on does not use it up. */
    const bool played = session_people(session) != 0;
    const bool saved = played && unfinished && store_save(autosave, session);
    if (played && (saved || !unfinished) && autosave->origin[0])
        remove(autosave->origin);
    if (!recorder_finish(&autosave->requested, session, &error))
        report(autosave, "the recording", &error);
    finish_replay(autosave, session);
    save_folder_prune(autosave->paths, &FOLDER_SAVES, save_is_valid);
    autosave->enabled = false;
    return saved;
}

bool autosave_export(const Autosave *autosave, const Session *session, char path[FILE_PATH_SIZE],
                     Error *error)
{
    static const SaveFolder exported = {"exported", "save", 0};
    const char *name = session->game->name;
    char folder[FILE_PATH_SIZE];
    if (!autosave->enabled)
        return error_set(error, "this game cannot be saved");
    if (file_absolute_path(".", folder, error) &&
        save_folder_fresh_name(folder, name, "save", path, error) &&
        save_store(session, path, error))
        return true;
    return (save_folder_fresh_path(autosave->paths, &exported, name, path, error) &&
            save_store(session, path, error)) ||
           error_prefix(error, "could not store the save");
}
