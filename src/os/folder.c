#include "os/folder.h"

#include "os/account.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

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

int folder_lock(const char *path, Error *error)
{
    if (!folder_make(path, error))
        return -1;
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        error_system(error, "%s", path);
    /* On a file system that has no locks, writing without one is better than not writing. */
    while (fd >= 0 && flock(fd, LOCK_EX) < 0 && errno == EINTR) {
    }
    return fd;
}
