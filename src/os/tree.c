#include "os/tree.h"

#include "os/atomic_file.h"
#include "os/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_OPEN_FOLDERS = 8 };

/* The state of a walk is global, because nftw() passes no context to its callback. */
static struct {
    int64_t bytes;
    size_t from_length;
    const char *to;
    Error *error;
} walk;

static int add_bytes(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)path, (void)place;
    if (kind == FTW_F)
        walk.bytes += status->st_size;
    return 0;
}

int64_t tree_bytes(const char *path)
{
    walk.bytes = 0;
    nftw(path, add_bytes, MAX_OPEN_FOLDERS, FTW_PHYS);
    return walk.bytes;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path) < 0 && errno != ENOENT ? -1 : 0;
}

bool tree_remove(const char *path, Error *error)
{
    return nftw(path, remove_one, MAX_OPEN_FOLDERS, FTW_PHYS | FTW_DEPTH) == 0 || errno == ENOENT ||
           error_system(error, "%s", path);
}

static bool copy_file(const char *from, const struct stat *status, const char *to)
{
    const struct timespec changed = {status->st_mtime};
    Buffer text = {0};
    const bool copied = file_read(from, &text, walk.error)
                            ? atomic_file_write(to, &text, walk.error)
                            : errno == ENOENT;
    buffer_free(&text);
    utimensat(AT_FDCWD, to, (struct timespec[]){changed, changed}, 0);
    return copied;
}

static int copy_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    char to[FILE_PATH_SIZE];
    if (!file_path(to, walk.error, "%s%s", walk.to, path + walk.from_length))
        return 1;
    if (kind == FTW_DNR)
        return !error_set(walk.error, "%s: cannot be read", path);
    if (kind == FTW_D)
        return !folder_make(to, walk.error);
    const bool temporary =
        strncmp(path + place->base, FILE_TEMPORARY_PREFIX, strlen(FILE_TEMPORARY_PREFIX)) == 0;
    return kind == FTW_F && !temporary && !copy_file(path, status, to);
}

bool tree_copy(const char *from, const char *to, Error *error)
{
    walk.from_length = strlen(from);
    walk.to = to;
    walk.error = error;
    const int stopped = nftw(from, copy_one, MAX_OPEN_FOLDERS, FTW_PHYS);
    return stopped == 0 || (stopped < 0 && (errno == ENOENT || error_system(error, "%s", from)));
}
