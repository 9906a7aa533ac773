#include "os/atomic_file.h"

#include "os/clock.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LOCK_RETRY_MS = 5, YOUNG_SECONDS = 60 };

#define LOCK_TIMEOUT_SECONDS 10

static const char HIDDEN_PREFIX[] = ".spaceballs-draft-";

static void folder_of(const char *path, char out[FILE_PATH_SIZE])
{
    const char *slash = strrchr(path, '/');
    const int length = slash ? int_max(1, (int)(slash - path)) : 1;
    snprintf(out, FILE_PATH_SIZE, "%.*s", length, slash ? path : ".");
}

static bool give_up(AtomicFile *file, Error *error)
{
    error_system(error, "%s", file->target);
    atomic_file_abandon(file);
    return false;
}

bool atomic_file_open(AtomicFile *file, const char *path, Error *error)
{
    char folder[FILE_PATH_SIZE];
    struct stat old;
    /* The only way to read the mask is to set it. */
    const mode_t mask = umask(0);
    umask(mask);
    file->fd = -1;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return error_set(error, "%s: not an ordinary file", path);
    if (exists && access(path, W_OK) < 0)
        return error_system(error, "%s", path);
    if (!(exists && realpath(path, file->target)) && !file_path(file->target, error, "%s", path))
        return false;
    folder_of(file->target, folder);
    if (!file_path(file->hidden, error, "%s/%sXXXXXX", folder, HIDDEN_PREFIX))
        return false;
    file->fd = mkostemp(file->hidden, O_CLOEXEC);
    if (file->fd < 0)
        return give_up(file, error);
    fchmod(file->fd, exists ? old.st_mode & 0777 : 0666 & ~mask);
    flock(file->fd, LOCK_EX); /* tells atomic_file_sweep() that its writer is alive */
    return true;
}

bool atomic_file_add(AtomicFile *file, const Buffer *text, Error *error)
{
    assert(file->fd >= 0);
    errno = ENOMEM;
    return (!text->failed && file_write_all(file->fd, text->data, text->size)) ||
           give_up(file, error);
}

bool atomic_file_commit(AtomicFile *file, Error *error)
{
    assert(file->fd >= 0);
    char folder[FILE_PATH_SIZE];
    if (fsync(file->fd) < 0 || rename(file->hidden, file->target) < 0)
        return give_up(file, error);
    close(file->fd);
    file->fd = -1;
    folder_of(file->target, folder);
    const int fd = open(folder, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) { /* the new name must reach the disk too */
        fsync(fd);
        close(fd);
    }
    return true;
}

void atomic_file_abandon(AtomicFile *file)
{
    if (file->fd < 0)
        return;
    unlink(file->hidden);
    close(file->fd);
    file->fd = -1;
}

bool atomic_file_write(const char *path, const Buffer *text, Error *error)
{
    AtomicFile file;
    return atomic_file_open(&file, path, error) && atomic_file_add(&file, text, error) &&
           atomic_file_commit(&file, error);
}

void atomic_file_sweep(const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        struct stat status;
        if (strncmp(entry->d_name, HIDDEN_PREFIX, strlen(HIDDEN_PREFIX)) != 0)
            continue;
        const int fd = openat(dirfd(entries), entry->d_name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (fd < 0)
            continue;
        /* A young one may be just about to be locked. */
        if (fstat(fd, &status) == 0 && time(NULL) - status.st_mtime > YOUNG_SECONDS &&
            flock(fd, LOCK_EX | LOCK_NB) == 0)
            unlinkat(dirfd(entries), entry->d_name, 0);
        close(fd);
    }
    closedir(entries);
}

int atomic_file_lock(const char *path, Error *error)
{
    char folder[FILE_PATH_SIZE];
    folder_of(path, folder);
    if (!file_make_folder(folder, error))
        return -1;
    const int fd = open(folder, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        error_system(error, "%s", folder);
        return -1;
    }
    /* On a file system that has no locks, writing without one is better than not writing. */
    const double deadline = clock_now() + LOCK_TIMEOUT_SECONDS;
    while (flock(fd, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK) {
        if (clock_now() > deadline) {
            close(fd);
            error_set(error, "%s: another process keeps it locked", folder);
            return -1;
        }
        poll(NULL, 0, LOCK_RETRY_MS);
    }
    atomic_file_sweep(folder);
    return fd;
}
