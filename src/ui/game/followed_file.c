#include "ui/game/followed_file.h"

#include "text/hash.h"

/* The loop waits for the file, so this is far less than a file may have when a game is opened. */
enum { MAX_MEBIBYTES = 1 };

/* Opening a pipe could wait for ever, and a pipe cannot be read twice. */
static bool read_file(const char *path, Buffer *text, Error *error)
{
    return file_has_content(path) ? file_read_up_to(path, MAX_MEBIBYTES, text, error)
                                  : error_set(error, "%s is empty or gone", file_name_of(path));
}

static uint64_t hash_of(const Buffer *text)
{
    return hash_bytes(HASH_START, buffer_text(text), text->size);
}

/* Starts whatever the file now holds. `context` is its own. */
typedef bool (*Starter)(void *context, Source source, Warnings *warnings, Error *error);

/* Messages name the file without its folder, so that a notice has room for the cause. */
static bool start_if_changed(FollowedFile *file, Starter start, void *context)
{
    const char *name = file_name_of(file->path);
    Buffer text = {0};
    Warnings warnings = {0};
    Error error;
    const bool read = read_file(file->path, &text, &error);
    const bool same = read && hash_of(&text) == file->hash;
    const bool started =
        read && !same && start(context, file_source(name, &text), &warnings, &error);
    if (started) {
        file->hash = hash_of(&text);
        if (warnings.count > 0)
            app_notify(file->app, "Read the changed file. %s", warnings.first[0].message);
        else
            app_notify(file->app, "Read %s again, since it has changed.", name);
    } else if (!same) {
        app_notify(file->app, "Kept the old text. %s", error.message);
    }
    buffer_free(&text);
    return started;
}

/* A series starts again too, since rounds in two arenas are not one series. */
static bool start_map(void *context, Source source, Warnings *warnings, Error *error)
{
    Session *session = context;
    const GameMaps *maps = session->game->maps;
    Buffer old_map = {0};
    Setup setup = session_recall(session, &old_map);
    buffer_free(&old_map);
    setup.map = &source;
    if (!session_start_over(session, &setup, error))
        return false;
    if (maps->review)
        maps->review(source, warnings);
    return true;
}

static bool start_over(void *self, LiveGame *live)
{
    return start_if_changed(self, start_map, live->session);
}

void followed_file_open(FollowedFile *file, GameScreen *screen, const char *path)
{
    static const ListenerType listener = {.starts_over = start_over};
    const Session *session = screen->live->session;
    Buffer text = {0};
    Error ignored; /* a file that cannot be read twice is just not followed */
    if (screen->app->venue == VENUE_HOME && file_path(file->path, &ignored, "%s", path) &&
        read_file(path, &text, &ignored)) {
        file->app = screen->app;
        file->hash = hash_of(&text);
    }
    buffer_free(&text);
    if (file->app && !session->attempt && session->game->maps && session->game->time_trial)
        live_game_listen(screen->live, &listener, file);
}

static bool start_mission(void *context, Source source, Warnings *warnings, Error *error)
{
    Attempt **attempt = context;
    (void)warnings;
    *attempt = attempt_of_mission(source, false, error);
    return *attempt != NULL;
}

Attempt *followed_file_new_attempt(FollowedFile *file)
{
    Attempt *attempt = NULL;
    if (file->app)
        start_if_changed(file, start_mission, &attempt);
    return attempt;
}
