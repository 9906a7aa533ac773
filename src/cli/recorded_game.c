#include "cli/recorded_game.h"

#include "os/atomic_file.h"
#include "os/file.h"
#include "store/recorder.h"
#include "text/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Recorder recorder;
    bool failed;
    Error *error;
} Recording;

static void record_step(void *context, const Session *session)
{
    Recording *recording = context;
    recording->failed =
        recording->failed || !recorder_step(&recording->recorder, session, recording->error);
}

static bool same_text(const Buffer *a, const Buffer *b)
{
    return a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0;
}

/* Stores a replay as STEM.replay or, if another game has that name, as STEM-2.replay and so on. */
static bool store_under_free_name(const char *stem, const Buffer *text, char path[FILE_PATH_SIZE],
                                  Error *error)
{
    bool named = file_path(path, error, "%s.replay", stem);
    for (int copy = 2; named; copy++) {
        Buffer other = {0};
        if (file_claim(path))
            return atomic_file_write(path, text, error);
        if (errno != EEXIST)
            return error_system(error, "%s", path);
        const bool same = file_read(path, &other, error) && same_text(&other, text);
        buffer_free(&other);
        if (same)
            return true;
        named = file_path(path, error, "%s-%d.replay", stem, copy);
    }
    return false;
}

/* Stores a replay as STEM.replay, where a script will look for it. Another game that had the name
 * is kept as STEM-old.replay. */
static bool store_under_own_name(const char *stem, const Buffer *text, char path[FILE_PATH_SIZE],
                                 Error *error)
{
    char old_stem[FILE_PATH_SIZE];
    char old_path[FILE_PATH_SIZE];
    Buffer old = {0};
    const bool stored =
        file_path(path, error, "%s.replay", stem) && file_path(old_stem, error, "%s-old", stem) &&
        (!file_has_content(path) ||
         (file_read(path, &old, error) &&
          (same_text(&old, text) || store_under_free_name(old_stem, &old, old_path, error)))) &&
        atomic_file_write(path, text, error);
    buffer_free(&old);
    return stored;
}

/* Puts the replay under --record-dir, and names it in `played`. */
static bool store_replay(const ReplayPlaces *places, const Buffer *text, PlayedGame *played,
                         Error *error)
{
    char stem[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE];
    if (!file_path(stem, error, "%s/%s", places->folder, places->name) ||
        !(places->listed ? store_under_free_name : store_under_own_name)(stem, text, path, error))
        return false;
    utf8_format(played->replay, sizeof played->replay, "%s", path);
    return true;
}

static bool play_recorded(const ReplayPlaces *places, Session *session, PlayedGame *played,
                          Error *error)
{
    char draft[FILE_PATH_SIZE];
    Error failure;
    Recording recording = {.error = &failure};
    Buffer text = {0};
    /* The recorder's file is never published, since its name depends on what it comes to hold. */
    bool done =
        file_path(draft, error, "%s/" FILE_TEMPORARY_PREFIX "replay", places->folder) &&
        recorder_start(&recording.recorder, draft, session, error) &&
        match_play(session, (StepObserver){record_step, &recording}, &played->result, error);
    if (done && recording.failed)
        *error = failure;
    done = done && !recording.failed && recorder_copy(&recording.recorder, session, &text, error) &&
           store_replay(places, &text, played, error);
    if (done && places->spare)
        atomic_file_write(places->spare, &text, &failure);
    recorder_abandon(&recording.recorder);
    buffer_free(&text);
    return done;
}

/* The game counts even if its replay cannot be written. */
static bool play_with_spare_replay(const char *path, Session *session, ContestResult *result,
                                   Error *error)
{
    Error ignored;
    Recording recording = {.error = &ignored};
    if (!recorder_start(&recording.recorder, path, session, &ignored))
        return match_play(session, (StepObserver){0}, result, error);
    const bool done = match_play(session, (StepObserver){record_step, &recording}, result, error);
    if (!done || recording.failed || !recorder_publish(&recording.recorder, session, &ignored))
        remove(path); /* a recorder that is full publishes what it has */
    recorder_abandon(&recording.recorder);
    return done;
}

bool recorded_game_play(Session *session, const ReplayPlaces *places, PlayedGame *played,
                        Error *error)
{
    if (places->folder)
        return play_recorded(places, session, played, error);
    if (places->spare)
        return play_with_spare_replay(places->spare, session, &played->result, error);
    return match_play(session, (StepObserver){0}, &played->result, error);
}
