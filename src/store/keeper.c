#include "store/keeper.h"

#include "store/replay.h"
#include "store/save.h"
#include "store/scores.h"
#include "store/shelf.h"

#include <unistd.h>

static void report(const Keeper *keeper, const char *what, Error *error)
{
    error_prefix(error, "could not store %s", what);
    keeper->options.warn(keeper->options.context, error);
}

static const Shelf *replay_shelf(const Session *session)
{
    return session_people(session) > 0 ? &SHELF_REPLAYS : &SHELF_WATCHED;
}

static void start_replay(Keeper *keeper, const Session *session)
{
    char path[FILE_PATH_SIZE];
    Error error;
    if (!shelf_fresh_path(keeper->places, replay_shelf(session), session->game->name, path,
                          &error) ||
        !recorder_start(&keeper->automatic, path, session, &error))
        report(keeper, "the replay", &error);
}

static void finish_replay(Keeper *keeper, const Session *session)
{
    Error error;
    if (!keeper->automatic.active || keeper->automatic.ticks == 0)
        recorder_abandon(&keeper->automatic);
    else if (recorder_finish(&keeper->automatic, session, &error))
        shelf_prune(keeper->places, replay_shelf(session), replay_is_sound);
    else
        report(keeper, "the replay", &error);
}

bool keeper_open(Keeper *keeper, const Places *places, const Session *session,
                 KeeperOptions options, Error *error)
{
    *keeper = (Keeper){.places = places, .options = options};
    if (places->forgetful || session->game->ranking == RANK_NONE)
        return true;
    if ((options.origin && !file_path(keeper->origin, error, "%s", options.origin)) ||
        (options.record && !recorder_start(&keeper->asked, options.record, session, error)))
        return false;
    keeper->keeps = true;
    start_replay(keeper, session);
    return true;
}

void keeper_step(Keeper *keeper, const Session *session)
{
    Error error;
    if (!keeper->keeps)
        return;
    keeper->rank = 0;
    if (!recorder_step(&keeper->asked, session, &error))
        report(keeper, "the recording", &error);
    if (session->commands[0].buttons & BUTTON_AGAIN) {
        finish_replay(keeper, session);
        start_replay(keeper, session);
        return;
    }
    if (!recorder_step(&keeper->automatic, session, &error))
        report(keeper, "the replay", &error);
    if (!session_over(session))
        return;
    finish_replay(keeper, session);
    if (!scores_add(keeper->places, session, &keeper->rank, &error)) {
        keeper->rank = 0;
        report(keeper, "the score", &error);
    }
}

static bool shelve(const Keeper *keeper, const Session *session)
{
    char path[FILE_PATH_SIZE];
    Error error;
    if (shelf_fresh_path(keeper->places, &SHELF_SAVES, session->game->name, path, &error) &&
        save_store(session, path, &error))
        return true;
    report(keeper, "the game in progress", &error);
    return false;
}

void keeper_discard(Keeper *keeper)
{
    recorder_abandon(&keeper->asked);
    recorder_abandon(&keeper->automatic);
    keeper->keeps = false;
}

bool keeper_close(Keeper *keeper, const Session *session)
{
    Error error;
    if (!keeper->keeps)
        return false;
    const bool unfinished =
        !session_over(session) || session->game->outcome(session->state).unfinished;
    /* The save comes first, since a second signal may not leave time for the rest. Watching pilots
     * play a save on does not use it up. */
    const bool played = session_people(session) > 0;
    const bool saved = played && unfinished && shelve(keeper, session);
    if (played && (saved || !unfinished) && keeper->origin[0])
        unlink(keeper->origin);
    if (!recorder_finish(&keeper->asked, session, &error))
        report(keeper, "the recording", &error);
    finish_replay(keeper, session);
    shelf_prune(keeper->places, &SHELF_SAVES, save_is_sound);
    keeper->keeps = false;
    return saved;
}

bool keeper_export(const Keeper *keeper, const Session *session, char path[FILE_PATH_SIZE],
                   Error *error)
{
    static const Shelf exported = {"exported", "save", 0};
    const char *name = session->game->name;
    char folder[FILE_PATH_SIZE];
    if (!keeper->keeps)
        return error_set(error, "this game cannot be saved");
    if (getcwd(folder, sizeof folder) && shelf_fresh_name(folder, name, "save", path, error) &&
        save_store(session, path, error))
        return true;
    return (shelf_fresh_path(keeper->places, &exported, name, path, error) &&
            save_store(session, path, error)) ||
           error_prefix(error, "could not store the save");
}
