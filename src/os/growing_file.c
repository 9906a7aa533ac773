#include "os/growing_file.h"

#include "os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool growing_file_open(GrowingFile *file, const char *path, Buffer *text, Error *error)
{
    struct stat status;
    *file = (GrowingFile){open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NONBLOCK), path};
    if (file->fd < 0 && errno != ENOENT)
        return error_system(error, "%s", path);
    if (file->fd < 0 && (file->fd = file_create(path, error)) < 0)
        return false;
    if (fstat(file->fd, &status) < 0 || !S_ISREG(status.st_mode))
        return error_set(error, "%s: not an ordinary file", path);
    if (flock(file->fd, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK)
        return error_set(error, "%s: another spaceballs is writing to it", path);
    file->size = (size_t)status.st_size;
    return file_read(path, text, error);
}

bool growing_file_cut(GrowingFile *file, size_t size, Error *error)
{
    if (size < file->size && ftruncate(file->fd, (off_t)size) < 0)
        return error_system(error, "%s", file->path);
    file->size = size;
    return true;
}

bool growing_file_add(GrowingFile *file, const Buffer *text, Error *error)
{
    if (file->size + text->size > FILE_MAX_BYTES)
        return error_set(error, "%s: the file is full, at 64 MiB", file->path);
    errno = ENOMEM;
    if (text->failed || !file_write_all(file->fd, text->data, text->size))
        return error_system(error, "%s", file->path);
    file->size += text->size;
    return true;
}

void growing_file_close(GrowingFile *file)
{
    if (file->fd >= 0)
        fsync(file->fd);
    descriptor_close(&file->fd);
}
