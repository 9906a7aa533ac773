#include "os/tree.h"

#include "os/atomic_file.h"
#include "os/descriptor.h"
#include "os/folder.h"
#include "text/number.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OPEN_FOLDERS = 8, COPY_BYTES = 65536 };

/* The state of a walk is global, because nftw() passes no context to its callback. */
static struct {
    TreeSize size;
    size_t from_length;
    const char *to;
    struct stat owner; /* of the copy; its user is root unless we must switch to write */
    Error *error;
} walk;

static int add_size(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)path, (void)place;
    walk.size.entries += kind != FTW_NS;
    if ((kind == FTW_DNR || kind == FTW_NS) && errno != ENOENT)
        walk.size.partial = true;
    walk.size.files += kind == FTW_F;
    if (kind == FTW_F)
        walk.size.bytes += status->st_size;
    return 0;
}

TreeSize tree_size(const char *path)
{
    walk.size = (TreeSize){0};
    if (nftw(path, add_size, MAX_OPEN_FOLDERS, FTW_PHYS) < 0 && errno != ENOENT && errno != ENOTDIR)
        walk.size.partial = true;
    return walk.size;
}

/* Removes the entry unless it is a folder, which is made ours to change. Returns 1 for a folder, 0
 * once the entry is gone, and -1 on failure. */
static int remove_unless_folder(int folder, const char *name)
{
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) < 0)
        return errno == ENOENT ? 0 : -1;
    if (!S_ISDIR(status.st_mode))
        return unlinkat(folder, name, 0) == 0 || errno == ENOENT ? 0 : -1;
    if ((status.st_mode & S_IRWXU) != S_IRWXU)
        fchmodat(folder, name, S_IRWXU, 0);
    return 1;
}

static DIR *open_folder(int parent, const char *name)
{
    const int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return fd < 0 ? NULL : fdopendir(fd);
}

/* Returns the name of the next entry that is a folder, and removes those before it. Returns NULL
 * after the last, or once `*failed` is set. */
static const char *next_folder(DIR *folder, bool *failed)
{
    for (const struct dirent *entry; !*failed && (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        const int found = remove_unless_folder(dirfd(folder), entry->d_name);
        if (found > 0)
            return entry->d_name;
        *failed = found < 0;
    }
    return NULL;
}

/* Removes a folder that is in `top`, after moving its own folders up there under new names. */
static bool remove_one_level(int top, const char *name, long *moved)
{
    DIR *folder = open_folder(top, name);
    bool failed = false;
    if (!folder)
        return errno == ENOENT;
    for (const char *inner; (inner = next_folder(folder, &failed));) {
        char number[NUMBER_SIZE];
        do
            snprintf(number, sizeof number, "%ld", ++*moved);
        while (fstatat(top, number, &(struct stat){0}, AT_SYMLINK_NOFOLLOW) == 0);
        failed = renameat(dirfd(folder), inner, top, number) < 0;
    }
    closedir(folder);
    return !failed && unlinkat(top, name, AT_REMOVEDIR) == 0;
}

/* A stranger's program may have made the tree, so it may be deeper than any path or any number of
 * open folders. This flattens it instead of descending. */
bool tree_remove(const char *path, Error *error)
{
    const int found = remove_unless_folder(AT_FDCWD, path);
    DIR *top = found > 0 ? open_folder(AT_FDCWD, path) : NULL;
    if (!top)
        return found == 0 || error_system(error, "%s", path);
    bool failed = false;
    for (long moved = 0, before = -1; !failed && moved > before; rewinddir(top)) {
        before = moved;
        for (const char *name; (name = next_folder(top, &failed));)
            failed = !remove_one_level(dirfd(top), name, &moved);
    }
    const bool removed =
        (!failed && (rmdir(path) == 0 || errno == ENOENT)) || error_system(error, "%s", path);
    closedir(top);
    return removed;
}

/* Writes the copy of the folder or, if `fd` is not -1, of that file. */
static bool write_copy(int fd, const char *from, const struct stat *status, const char *to)
{
    const struct timespec changed = {status->st_mtime};
    char bytes[COPY_BYTES];
    AtomicFile copy;
    if (fd < 0)
        return folder_make(to, walk.error);
    bool copied = atomic_file_open(&copy, to, walk.error);
    for (long count; copied && (count = descriptor_read(fd, bytes, sizeof bytes)) != 0;)
        copied = (count > 0 && file_write_all(copy.fd, bytes, (size_t)count)) ||
                 error_system(walk.error, "%s", count < 0 ? from : to);
    copied = copied && atomic_file_commit(&copy, walk.error);
    atomic_file_abandon(&copy);
    utimensat(AT_FDCWD, to, (struct timespec[]){changed, changed}, AT_SYMLINK_NOFOLLOW);
    return copied;
}

static bool write_copy_as_owner(int fd, const char *from, const struct stat *status, const char *to)
{
    const gid_t own_group = getegid();
    if (walk.owner.st_uid == 0)
        return write_copy(fd, from, status, to);
    const bool copied = setegid(walk.owner.st_gid) == 0 && seteuid(walk.owner.st_uid) == 0
                            ? write_copy(fd, from, status, to)
                            : error_system(walk.error, "%s", to);
    return (seteuid(0) == 0 && setegid(own_group) == 0) ? copied
                                                        : error_system(walk.error, "%s", to);
}

static int copy_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    char to[FILE_PATH_SIZE];
    if (!file_path(to, walk.error, "%s%s", walk.to, path + walk.from_length))
        return 1;
    if (kind == FTW_DNR)
        return !error_set(walk.error, "%s: cannot be read", path);
    if (kind == FTW_D)
        return !write_copy_as_owner(-1, path, status, to);
    if (kind != FTW_F || !S_ISREG(status->st_mode) ||
        strncmp(path + place->base, FILE_TEMPORARY_PREFIX, strlen(FILE_TEMPORARY_PREFIX)) == 0)
        return 0;
    int fd = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    const bool copied = fd >= 0 ? write_copy_as_owner(fd, path, status, to)
                                : errno == ENOENT || error_system(walk.error, "%s", path);
    descriptor_close(&fd);
    return !copied;
}

bool tree_copy(const char *from, const char *to, const char *owners_folder, Error *error)
{
    walk.from_length = strlen(from);
    walk.to = to;
    walk.error = error;
    walk.owner = (struct stat){0};
    if (owners_folder && geteuid() == 0 && stat(owners_folder, &walk.owner) < 0)
        return error_system(error, "%s", owners_folder);
    const int stopped = nftw(from, copy_one, MAX_OPEN_FOLDERS, FTW_PHYS);
    return stopped == 0 || (stopped < 0 && (errno == ENOENT || error_system(error, "%s", from)));
}
