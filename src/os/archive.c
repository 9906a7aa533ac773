#include "os/archive.h"

#include "os/descriptor.h"
#include "os/file.h"
#include "os/folder.h"
#include "text/choice.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* An entry is its kind as a digit, its size, a space, its path, a zero byte, its data and another
 * zero byte. */

/* These change without any change to the program. */
static const char *const LEFT_OUT[] = {".git",      "__pycache__", "__MACOSX",
                                       ".DS_Store", "Thumbs.db",   NULL};

typedef struct {
    Archive *archive;
    const char *root;
    int fd;
    int entries;
    size_t data_bytes;
    Buffer folders; /* the paths of the folders found so far, each with a slash and a zero byte */
    Buffer data;    /* of the current entry */
    Error *error;
} Packing;

static ArchiveResult refuse_size(Error *error)
{
    error_set(error, "the folder is too large; expected at most %d MiB in %d files",
              ARCHIVE_MAX_MEBIBYTES, ARCHIVE_MAX_ENTRIES);
    return ARCHIVE_REFUSED;
}

static ArchiveResult refuse_unreadable(const char *name, Error *error)
{
    error_system(error, "`%.200s` cannot be read", *name ? name : ".");
    return ARCHIVE_REFUSED;
}

static bool read_data(Packing *packing, const char *path, mode_t mode)
{
    char target[FILE_PATH_SIZE];
    buffer_clear(&packing->data);
    if (S_ISREG(mode))
        return file_read_up_to(path, ARCHIVE_MAX_MEBIBYTES, &packing->data, packing->error);
    const ssize_t size = S_ISLNK(mode) ? readlink(path, target, sizeof target) : 0;
    if (size > 0)
        buffer_add(&packing->data, target, (size_t)size);
    return size >= 0;
}

static ArchivedKind kind_of(mode_t mode)
{
    if (S_ISREG(mode))
        return mode & (S_IXUSR | S_IXGRP | S_IXOTH) ? ARCHIVED_PROGRAM : ARCHIVED_FILE;
    return S_ISDIR(mode) ? ARCHIVED_FOLDER : ARCHIVED_LINK;
}

static bool write_entry(int fd, const Archived *entry)
{
    return dprintf(fd, "%d%zu %s%c", (int)entry->kind, entry->size, entry->path, '\0') >= 0 &&
           file_write_all(fd, entry->data, entry->size + 1);
}

/* `name` is the entry's path from the root. */
static ArchiveResult pack_entry(Packing *packing, const char *name)
{
    char path[FILE_PATH_SIZE];
    struct stat status;
    if (!file_path(path, packing->error, "%s/%s", packing->root, name) || lstat(path, &status) < 0)
        return refuse_unreadable(name, packing->error);
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode) && !S_ISLNK(status.st_mode))
        return ARCHIVE_PACKED;
    packing->data_bytes += S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (++packing->entries > ARCHIVE_MAX_ENTRIES ||
        packing->data_bytes > (size_t)ARCHIVE_MAX_MEBIBYTES * MEBIBYTE)
        return refuse_size(packing->error);
    if (!read_data(packing, path, status.st_mode))
        return refuse_unreadable(name, packing->error);
    if (S_ISDIR(status.st_mode))
        buffer_printf(&packing->folders, "%s/%c", name, '\0');
    else if (file_changed_at(path) > packing->archive->changed_at)
        packing->archive->changed_at = file_changed_at(path);
    const Archived entry = {kind_of(status.st_mode), name, buffer_text(&packing->data),
                            packing->data.size};
    return write_entry(packing->fd, &entry) ? ARCHIVE_PACKED : ARCHIVE_FAILED;
}

/* `prefix` is the folder's path from the root, with its slash. */
static ArchiveResult pack_folder(Packing *packing, const char *prefix)
{
    char path[FILE_PATH_SIZE];
    Buffer names = {0};
    ArchiveResult result = ARCHIVE_PACKED;
    if (!file_path(path, packing->error, "%s/%s", packing->root, prefix) ||
        !folder_names(path, &names, packing->error))
        result = refuse_unreadable(prefix, packing->error);
    for (const char *name = NULL;
         result == ARCHIVE_PACKED && (name = buffer_next_text(&names, name));)
        if (choice_find(LEFT_OUT, name) < 0)
            result = file_path(path, packing->error, "%s%s", prefix, name)
                         ? pack_entry(packing, path)
                         : ARCHIVE_REFUSED;
    buffer_free(&names);
    return result;
}

static bool map_file(Archive *archive, int fd)
{
    const off_t size = lseek(fd, 0, SEEK_END);
    void *bytes = size > 0 ? mmap(NULL, (size_t)size, PROT_READ, MAP_SHARED, fd, 0) : NULL;
    if (size < 0 || bytes == MAP_FAILED)
        return false;
    archive->bytes = bytes;
    archive->size = (size_t)size;
    return true;
}

/* Returns -1 on failure. */
static int open_nameless_file(void)
{
    char path[FILE_PATH_SIZE];
    file_temporary_pattern(path);
    int fd = mkstemp(path);
    if (fd >= 0 && unlink(path) < 0)
        descriptor_close(&fd);
    return fd;
}

ArchiveResult archive_pack(Archive *archive, const char *folder, Error *error)
{
    char path[FILE_PATH_SIZE];
    Packing packing = {archive, folder, .error = error};
    *archive = (Archive){0};
    packing.fd = open_nameless_file();
    ArchiveResult result = packing.fd >= 0 ? ARCHIVE_PACKED : ARCHIVE_FAILED;
    buffer_add_text(&packing.folders, "");
    for (size_t at = 0; result == ARCHIVE_PACKED && at < packing.folders.size;
         at += strlen(path) + 1) {
        snprintf(path, sizeof path, "%s", packing.folders.data + at); /* the list may move */
        result = pack_folder(&packing, path);
    }
    if (result == ARCHIVE_PACKED && (packing.folders.failed || !map_file(archive, packing.fd)))
        result = ARCHIVE_FAILED;
    if (result == ARCHIVE_FAILED)
        error_system(error, "cannot copy %s to %s", folder, file_temporary_folder());
    descriptor_close(&packing.fd);
    buffer_free(&packing.folders);
    buffer_free(&packing.data);
    return result;
}

bool archive_add(Archive *archive, const Archived *entry)
{
    Archive old = *archive;
    int fd = open_nameless_file();
    const bool added = fd >= 0 && file_write_all(fd, old.bytes, old.size) &&
                       write_entry(fd, entry) && map_file(archive, fd);
    descriptor_close(&fd);
    if (added)
        archive_free(&old);
    return added;
}

bool archive_next(const Archive *archive, size_t *offset, Archived *entry)
{
    if (*offset >= archive->size)
        return false;
    const char *start = archive->bytes + *offset;
    char *space = NULL;
    entry->kind = (ArchivedKind)(start[0] - '0');
    entry->size = strtoul(start + 1, &space, 10);
    entry->path = space + 1;
    entry->data = entry->path + strlen(entry->path) + 1;
    *offset = (size_t)(entry->data - archive->bytes) + entry->size + 1;
    return true;
}

static bool unpack_entry(const Archived *entry)
{
    if (entry->kind == ARCHIVED_FOLDER)
        return mkdir(entry->path, S_IRWXU) == 0;
    if (entry->kind == ARCHIVED_LINK)
        return symlink(entry->data, entry->path) == 0;
    const int fd = open(entry->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                        entry->kind == ARCHIVED_PROGRAM ? S_IRWXU : S_IRUSR | S_IWUSR);
    const bool written = fd >= 0 && file_write_all(fd, entry->data, entry->size);
    return fd >= 0 && close(fd) == 0 && written;
}

bool archive_unpack(const Archive *archive, Error *error)
{
    Archived entry;
    for (size_t offset = 0; archive_next(archive, &offset, &entry);)
        if (!unpack_entry(&entry))
            return error_system(error, "cannot copy `%.200s` to %s", entry.path,
                                file_temporary_folder());
    return true;
}

void archive_free(Archive *archive)
{
    if (archive->bytes)
        munmap(archive->bytes, archive->size);
    *archive = (Archive){0};
}
