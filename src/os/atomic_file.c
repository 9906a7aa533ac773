#include "os/atomic_file.h"

#include "os/account.h"
#include "os/descriptor.h"
#include "os/folder.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static const char DRAFT_PREFIX[] = FILE_TEMPORARY_PREFIX "draft-";

static bool abandon_with_error(AtomicFile *file, Error *error)
{
    error_system(error, "%s", file->target);
    atomic_file_abandon(file);
    return false;
}

/* Root must not write where another account's link points unless that account could have. */
static bool may_follow(const struct stat *link, const char *target)
{
    char folder[FILE_PATH_SIZE];
    struct stat status;
    file_folder_of(target, folder);
    return geteuid() != 0 || link->st_uid == 0 || stat(folder, &status) < 0 ||
           status.st_uid == link->st_uid;
}

/* Finds the path at the end of a chain of symbolic links. Unlike with realpath(), no file need
 * exist there. */
static bool follow_links(const char *path, char target[FILE_PATH_SIZE], Error *error)
{
    struct stat link;
    if (!file_path(target, error, "%s", path))
        return false;
    for (int count = 0; lstat(target, &link) == 0 && S_ISLNK(link.st_mode); count++) {
        char folder[FILE_PATH_SIZE];
        char text[FILE_PATH_SIZE] = "";
        errno = ELOOP;
        if (count == MAX_LINKS || readlink(target, text, sizeof text - 1) < 0)
            return error_system(error, "%s", path);
        file_folder_of(target, folder);
        if (!(text[0] == '/' ? file_path(target, error, "%s", text)
                             : file_path(target, error, "%s/%s", folder, text)))
            return false;
        if (!may_follow(&link, target))
            return error_set(error,
                             "%s: another account's symbolic link, to %s; root will not "
                             "write through it",
                             path, target);
    }
    return true;
}

/* Gives the draft the owner and permissions of the old file, or those of any new file if `old` is
 * NULL. */
static void set_owner_and_mode(int fd, const struct stat *old, const char *folder)
{
    /* The only way to read the mask is to set it. */
    const mode_t mask = umask(0);
    umask(mask);
    if (!old || old->st_uid == 0 || fchown(fd, old->st_uid, old->st_gid) < 0)
        account_give_to_owner(fd, folder);
    fchmod(fd, old ? old->st_mode & 0777 : 0666 & ~mask);
}

bool atomic_file_open(AtomicFile *file, const char *path, Error *error)
{
    char folder[FILE_PATH_SIZE];
    struct stat old;
    file->fd = -1;
    file->published = false;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return error_set(error, "%s: not an ordinary file", path);
    if (exists && access(path, W_OK) < 0)
        return error_system(error, "%s", path);
    if (!follow_links(path, file->target, error))
        return false;
    file_folder_of(file->target, folder);
    /* The lock tells atomic_file_sweep() that the writer is alive. A sweep may remove the draft
     * just before it is locked, and then another draft is made. */
    do {
        descriptor_close(&file->fd);
        if (!file_path(file->hidden, error, "%s/%sXXXXXX", folder, DRAFT_PREFIX))
            return false;
        file->fd = mkstemp(file->hidden);
    } while (file->fd >= 0 && !file_lock(file->fd, file->hidden));
    if (file->fd < 0 && strcmp(path, file->target) != 0)
        return error_system(error, "%s, a symbolic link to %s", path, file->target);
    if (file->fd < 0)
        return abandon_with_error(file, error);
    descriptor_set_close_on_exec(file->fd);
    set_owner_and_mode(file->fd, exists ? &old : NULL, folder);
    return true;
}

bool atomic_file_add(AtomicFile *file, const Buffer *text, Error *error)
{
    assert(file->fd >= 0);
    errno = ENOMEM;
    return (!text->failed && file_write_all(file->fd, text->data, text->size)) ||
           abandon_with_error(file, error);
}

bool atomic_file_replace_tail(AtomicFile *file, size_t keep_bytes, const Buffer *text, Error *error)
{
    assert(file->fd >= 0);
    const off_t start = (off_t)keep_bytes;
    char old[ATOMIC_FILE_MAX_TAIL];
    const ssize_t old_size = pread(file->fd, old, sizeof old, start);
    errno = ENOMEM;
    if (!text->failed && lseek(file->fd, start, SEEK_SET) == start &&
        file_write_all(file->fd, text->data, text->size) &&
        ftruncate(file->fd, start + (off_t)text->size) == 0)
        return true;
    error_system(error, "%s", file->target);
    /* The old tail goes back into blocks that the file already has, so a full disk allows it. */
    if (old_size >= 0 && ftruncate(file->fd, start + old_size) == 0 &&
        lseek(file->fd, start, SEEK_SET) == start)
        file_write_all(file->fd, old, (size_t)old_size);
    return false;
}

bool atomic_file_publish(AtomicFile *file, Error *error)
{
    assert(file->fd >= 0);
    file->published = file->published || rename(file->hidden, file->target) == 0;
    return file->published || abandon_with_error(file, error);
}

bool atomic_file_commit(AtomicFile *file, Error *error)
{
    assert(file->fd >= 0);
    char folder[FILE_PATH_SIZE];
    if (fsync(file->fd) < 0)
        return abandon_with_error(file, error);
    if (!atomic_file_publish(file, error))
        return false;
    descriptor_close(&file->fd);
    file_folder_of(file->target, folder);
    const int fd = open(folder, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) { /* the new name must reach the disk too */
        fsync(fd);
        close(fd);
    }
    return true;
}

void atomic_file_abandon(AtomicFile *file)
{
    if (file->fd >= 0 && !file->published)
        unlink(file->hidden);
    descriptor_close(&file->fd);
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
        if (strncmp(entry->d_name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) != 0)
            continue;
        /* NFS grants an exclusive lock only on a file that is open for writing. */
        const int fd =
            openat(dirfd(entries), entry->d_name, O_WRONLY | O_NOFOLLOW | O_CLOEXEC | O_NONBLOCK);
        if (fd < 0)
            continue;
        if (flock(fd, LOCK_EX | LOCK_NB) == 0)
            unlinkat(dirfd(entries), entry->d_name, 0);
        close(fd);
    }
    closedir(entries);
}

int atomic_file_lock(const char *path, Error *error)
{
    char folder[FILE_PATH_SIZE];
    file_folder_of(path, folder);
    const int fd = folder_lock(folder, error);
    if (fd >= 0)
        atomic_file_sweep(folder);
    return fd;
}

void atomic_file_unlock(const char *path, int *lock)
{
    char folder[FILE_PATH_SIZE];
    if (*lock < 0)
        return;
    file_folder_of(path, folder);
    folder_unlock(folder, lock);
}
