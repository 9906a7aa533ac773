#include "store/watched_file.h"

#include "os/atomic_file.h"

#include <errno.h>
#include <string.h>

enum { MAX_MEBIBYTES = 1, MAX_OTHER_VERSIONS = 99 };

#define WHAT "your work"

static bool is_same(const Buffer *a, const Buffer *b)
{
    return a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0;
}

static void copy(Buffer *to, const Buffer *from)
{
    buffer_clear(to);
    buffer_add(to, buffer_text(from), from->size);
}

/* A missing file reads as an empty one. */
static bool read_text(const char *path, Buffer *text, Error *error)
{
    return file_read_up_to(path, MAX_MEBIBYTES, text, error) || errno == ENOENT;
}

bool watched_file_open(WatchedFile *file, const char *path, Error *error)
{
    if (!file_path(file->path, error, "%s", path) || !read_text(path, &file->stored, error))
        return false;
    copy(&file->wanted, &file->stored);
    return true;
}

void watched_file_set(WatchedFile *file, const Buffer *text)
{
    copy(&file->wanted, text);
}

bool watched_file_is_behind(const WatchedFile *file)
{
    return file->path[0] &&
           (!is_same(&file->wanted, &file->stored) || retried_job_is_unfinished(&file->job));
}

/* Writes the text to NAME-other-1.EXTENSION, or to the next such name that is free. */
static bool keep_other_version(const char *path, const Buffer *text, Error *error)
{
    const char *extension = file_extension_of(path);
    char other[FILE_PATH_SIZE];
    for (int number = 1; number <= MAX_OTHER_VERSIONS; number++) {
        if (!file_path(other, error, "%.*s-other-%d%s", (int)(extension - path), path, number,
                       extension))
            return false;
        if (!file_claim(other))
            continue;
        if (!atomic_file_write(other, text, error))
            return false;
        error_set(error, "The file was changed elsewhere too. That version is now %s.",
                  file_name_of(other));
        return true;
    }
    return error_system(error, "cannot keep the changes that were made elsewhere");
}

static bool write_in_background(void *context, int *value, Error *error)
{
    const WatchedFile *file = context;
    AtomicFile draft;
    Buffer found = {0};
    (void)value;
    /* The draft comes first, so that a write which keeps failing keeps no copy at each try. */
    if (!atomic_file_open(&draft, file->path, error) ||
        !atomic_file_add(&draft, &file->writing, error))
        return false;
    bool done = read_text(file->path, &found, error);
    if (done)
        error->message[0] = '\0'; /* what a successful job leaves here is a notice */
    if (done && found.size > 0 && !is_same(&found, &file->stored) &&
        !is_same(&found, &file->writing))
        done = keep_other_version(file->path, &found, error);
    buffer_free(&found);
    if (!done)
        atomic_file_abandon(&draft);
    return done && atomic_file_commit(&draft, error);
}

static void start_writing(WatchedFile *file)
{
    copy(&file->writing, &file->wanted);
    retried_job_start(&file->job, (BackgroundJob){write_in_background, file});
}

static bool take_result(WatchedFile *file, double now, double seconds, Error *notice)
{
    BackgroundResult result;
    if (!retried_job_take(&file->job, now, seconds, &result))
        return false;
    if (result.done)
        copy(&file->stored, &file->writing);
    *notice = result.error;
    return (result.done && notice->message[0]) ||
           retried_job_describe(&file->job, &result, WHAT, notice);
}

bool watched_file_advance(WatchedFile *file, double now, double seconds, Error *notice)
{
    const bool has_notice = take_result(file, now, seconds, notice);
    if (retried_job_is_due(&file->job, now) ||
        (watched_file_is_behind(file) && !retried_job_is_unfinished(&file->job)))
        start_writing(file);
    return has_notice;
}

bool watched_file_reread(WatchedFile *file)
{
    Buffer found = {0};
    Error ignored;
    /* Some programs empty or remove a file for a moment while they save it. */
    const bool changed = file->path[0] && !watched_file_is_behind(file) &&
                         read_text(file->path, &found, &ignored) && found.size > 0 &&
                         !is_same(&found, &file->stored);
    if (changed) {
        copy(&file->stored, &found);
        copy(&file->wanted, &found);
    }
    buffer_free(&found);
    return changed;
}

bool watched_file_close(WatchedFile *file, double now, Error *notice)
{
    if (file->job.background.busy) /* the last write comes after this one, and fails if it does */
        copy(&file->stored, &file->writing);
    const bool behind = watched_file_is_behind(file);
    file->job.last_try = true;
    if (behind)
        start_writing(file);
    if (!take_result(file, now, RETRIED_JOB_CLOSE_SECONDS, notice))
        notice->message[0] = '\0';
    const bool stored = !watched_file_is_behind(file);
    if (file->job.background.busy)
        retried_job_detach(&file->job, WHAT, notice);
    background_detach(&file->job.background);
    buffer_free(&file->stored);
    buffer_free(&file->wanted);
    buffer_free(&file->writing);
    return stored;
}
