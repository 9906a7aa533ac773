#include "os/growing_file.h"

#include "os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Unlike flock(), this lock is not handed down, so no worker that outlives a kill can hold it. */
static bool is_locked_by_another(int fd)
{
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(fd, F_SETLK, &whole) < 0 && (errno == EAGAIN || errno == EACCES);
}

bool growing_file_open(GrowingFile *file, const char *path, Buffer *text, Error *error)
{
    struct stat status;
    *file = (GrowingFile){-1, path};
    if (!file_exists(path) && (file->fd = file_create(path, error)) < 0)
        return false;
    descriptor_close(&file->fd);
    file->fd = open(path, O_RDWR | O_APPEND | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file->fd < 0)
        return error_system(error, "%s", path);
    if (fstat(file->fd, &status) < 0 || !S_ISREG(status.st_mode))
        return error_set(error, "%s: not an ordinary file", path);
    if (is_locked_by_another(file->fd))
        return error_set(error, "%s: another spaceballs is writing to it", path);
    file->size = (size_t)status.st_size;
    return file_read_from(file->fd, path, text, error);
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
