#include "os/folder.h"

#include "os/account.h"
#include "os/descriptor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* NFS locks only what is open for writing, which a folder cannot be. */
static const char LOCK_FILE[] = FILE_TEMPORARY_PREFIX "lock";

static bool make_one(const char *path, Error *error)
{
    char above[FILE_PATH_SIZE];
    if (mkdir(path, 0700) < 0) {
        if (errno != EEXIST)
            return error_system(error, "%s", path);
        return file_exists(path) ||
               error_set(error, "%s: a symbolic link to a folder that does not exist", path);
    }
    const int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd >= 0) {
        file_folder_of(path, above);
        account_give_to_owner(fd, above);
        close(fd);
    }
    return true;
}

bool folder_make(const char *path, Error *error)
{
    char partial[FILE_PATH_SIZE];
    if (!file_path(partial, error, "%s/", path))
        return false;
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!file_exists(partial) && !make_one(partial, error))
            return false;
        *slash = '/';
    }
    return file_exists(partial) || error_system(error, "%s", path);
}

bool folder_enter(const char *path, Error *error)
{
    return chdir(path) == 0 || error_system(error, "%s", path);
}

int64_t folder_free_bytes(const char *path)
{
    struct statvfs disk;
    if (statvfs(path, &disk) < 0 || disk.f_blocks == 0)
        return INT64_MAX;
    return (int64_t)disk.f_bavail * (int64_t)disk.f_frsize;
}

void folder_list(const char *path, void (*visit)(void *context, const char *name, double changed),
                 void *context)
{
    DIR *entries = opendir(path);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        char file[FILE_PATH_SIZE];
        struct stat status;
        Error ignored;
        if (file_path(file, &ignored, "%s/%s", path, entry->d_name) && stat(file, &status) == 0 &&
            S_ISREG(status.st_mode))
            visit(context, entry->d_name, file_changed_at(file));
    }
    closedir(entries);
}

/* alphasort() would depend on the locale. */
static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool folder_names(const char *path, Buffer *names, Error *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, compare_names);
    for (int i = 0; i < count; i++) {
        if (strcmp(entries[i]->d_name, ".") != 0 && strcmp(entries[i]->d_name, "..") != 0)
            buffer_add_text(names, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return (count >= 0 && !names->failed) || error_system(error, "%s", path);
}

/* Opens the lock file for writing, and makes it if need be; -1 on failure. */
static int open_lock_file(const char *path, const char *folder)
{
    const int flags = O_RDWR | O_NOFOLLOW | O_CLOEXEC;
    for (;;) {
        int fd = open(path, flags | O_CREAT | O_EXCL, 0666);
        if (fd >= 0)
            account_give_to_owner(fd, folder);
        if (fd >= 0 || errno != EEXIST)
            return fd;
        fd = open(path, flags);
        if (fd >= 0 || errno != ENOENT)
            return fd;
    }
}

int folder_lock(const char *path, Error *error)
{
    char lock_path[FILE_PATH_SIZE];
    if (!folder_make(path, error) || !file_path(lock_path, error, "%s/%s", path, LOCK_FILE))
        return -1;
    for (;;) {
        const int fd = open_lock_file(lock_path, path);
        if (fd < 0)
            error_system(error, "%s", path);
        if (fd < 0 || file_lock(fd, lock_path))
            return fd;
        close(fd);
    }
}

void folder_unlock(const char *path, int *lock)
{
    char lock_path[FILE_PATH_SIZE];
    Error ignored;
    if (*lock >= 0 && file_path(lock_path, &ignored, "%s/%s", path, LOCK_FILE))
        unlink(lock_path);
    descriptor_close(lock);
}

int folder_hold(const char *path, FolderHold hold)
{
    static const int operations[] = {
        [HOLD_SHARED] = LOCK_SH, [HOLD_ALONE] = LOCK_EX, [HOLD_ALONE_IF_FREE] = LOCK_EX | LOCK_NB};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    while (fd >= 0 && flock(fd, operations[hold]) < 0)
        if (errno != EINTR)
            descriptor_close(&fd);
    return fd;
}
