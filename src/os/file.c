#include "os/file.h"

#include "os/account.h"
#include "os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { CHUNK_BYTES = 16384 };

static bool too_large(const char *path, int max_mebibytes, Error *error)
{
    errno = EFBIG;
    return error_set(error, "%s: the file is too large; expected at most %d MiB", path,
                     max_mebibytes);
}

static bool read_all(int fd, const char *path, int max_mebibytes, Buffer *text, Error *error)
{
    const size_t max_bytes = (size_t)max_mebibytes * MEBIBYTE;
    struct stat status;
    const bool ordinary = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    if (ordinary && status.st_size > (off_t)max_bytes)
        return too_large(path, max_mebibytes, error);
    for (;;) {
        char chunk[CHUNK_BYTES];
        const ssize_t count = read(fd, chunk, sizeof chunk);
        if (count < 0)
            return error_system(error, "%s", path);
        if (text->size + (size_t)count > max_bytes)
            return too_large(path, max_mebibytes, error);
        buffer_add(text, chunk, (size_t)count);
        if (text->failed)
            return error_system(error, "%s", path);
        /* A device may give zeros for ever, and the reader refuses the first of them anyway. */
        if (count == 0 || (!ordinary && memchr(chunk, '\0', (size_t)count)))
            return true;
    }
}

bool file_read_up_to(const char *path, int max_mebibytes, Buffer *text, Error *error)
{
    /* Opened without blocking, a FIFO that nobody writes to reads as empty and does not hang. */
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return error_system(error, "%s", path);
    fcntl(fd, F_SETFL, 0);
    const bool done = read_all(fd, path, max_mebibytes, text, error);
    const int cause = errno;
    close(fd);
    errno = cause;
    return done;
}

bool file_read(const char *path, Buffer *text, Error *error)
{
    return file_read_up_to(path, FILE_MAX_BYTES / MEBIBYTE, text, error);
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_is_within(const char *path, const char *folder)
{
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

const char *file_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *file_extension_of(const char *path)
{
    const char *dot = strrchr(file_name_of(path), '.');
    return dot ? dot : "";
}

const char *file_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && folder[0] == '/' ? folder : "/tmp";
}

void file_temporary_pattern(char out[FILE_PATH_SIZE])
{
    snprintf(out, FILE_PATH_SIZE, "%s/spaceballs-XXXXXX", file_temporary_folder());
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_still_has_name(int fd, const char *path)
{
    struct stat opened;
    struct stat named;
    return fstat(fd, &opened) == 0 && lstat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

bool file_lock(int fd, const char *path)
{
    /* On a file system that has no locks, writing without one is better than not writing. */
    while (flock(fd, LOCK_EX) < 0 && errno == EINTR) {
    }
    return file_still_has_name(fd, path);
}

bool file_write_all(int fd, const char *bytes, size_t count)
{
    while (count > 0) {
        const ssize_t written = write(fd, bytes, count);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            bytes += written;
            count -= (size_t)written;
        }
    }
    return true;
}

double file_changed_at(const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return 0;
    return (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec * 1e-9;
}

bool file_has_content(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

int file_create(const char *path, Error *error)
{
    char folder[FILE_PATH_SIZE];
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    file_folder_of(path, folder);
    if (fd >= 0) /* an existing name may be a link to a file that is not ours to give away */
        account_give_to_owner(fd, folder);
    else if (errno == EEXIST)
        fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0)
        error_system(error, "%s", path);
    return fd;
}

bool file_claim(const char *path)
{
    const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return fd >= 0 && close(fd) == 0;
}

bool file_absolute_path(const char *path, char out[FILE_PATH_SIZE], Error *error)
{
    return realpath(path, out) || error_system(error, "%s", path);
}

bool file_from_root(const char *path, char out[FILE_PATH_SIZE], Error *error)
{
    char here[FILE_PATH_SIZE] = "";
    const bool relative = path[0] != '/';
    int length = (int)strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return (!relative || file_absolute_path(".", here, error)) &&
           file_path(out, error, "%s%s%.*s", here, relative && here[1] ? "/" : "", length, path);
}

void file_folder_of(const char *path, char out[FILE_PATH_SIZE])
{
    const char *slash = strrchr(path, '/');
    const int length = slash ? int_max(1, (int)(slash - path)) : 1;
    snprintf(out, FILE_PATH_SIZE, "%.*s", length, slash ? path : ".");
}

bool file_path(char out[FILE_PATH_SIZE], Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(out, FILE_PATH_SIZE, format, arguments);
    va_end(arguments);
    if (length >= 0 && length < FILE_PATH_SIZE)
        return true;
    errno = ENAMETOOLONG;
    return error_system(error, "%.60s...", out);
}

void file_add_to_log(const char *path, const char *older_path, size_t max_bytes, const char *line)
{
    const size_t size = strlen(line);
    for (;;) {
        struct stat status;
        const int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
        if (fd < 0)
            return;
        const bool current = file_lock(fd, path) && fstat(fd, &status) == 0;
        const bool fits = current && (size_t)status.st_size + size <= max_bytes;
        if (fits)
            file_write_all(fd, line, size);
        const bool stuck = current && !fits && (size > max_bytes || rename(path, older_path) < 0);
        close(fd);
        if (fits || stuck)
            return;
    }
}

/* Tries to lock the file. Unlike flock()'s, this lock is not inherited, so a worker that outlives a
 * killed parent does not hold it. */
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
    return read_all(file->fd, path, GROWING_FILE_MAX_MEBIBYTES, text, error);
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
    if (file->size + text->size > (size_t)GROWING_FILE_MAX_MEBIBYTES * MEBIBYTE)
        return error_set(error, "%s: the file is full, at %d MiB", file->path,
                         GROWING_FILE_MAX_MEBIBYTES);
    errno = ENOMEM;
    if (text->failed || !file_write_all(file->fd, text->data, text->size)) {
        error_system(error, "%s", file->path);
        /* Cut off what was written, in case a later text fits again. */
        const int uncut = ftruncate(file->fd, (off_t)file->size);
        (void)uncut;
        return false;
    }
    file->size += text->size;
    return true;
}

bool growing_file_set_byte(GrowingFile *file, size_t offset, char byte, Error *error)
{
    /* Linux appends even what pwrite() writes, unless the flag is off. */
    return (fcntl(file->fd, F_SETFL, 0) == 0 && pwrite(file->fd, &byte, 1, (off_t)offset) == 1 &&
            fcntl(file->fd, F_SETFL, O_APPEND) == 0) ||
           error_system(error, "%s", file->path);
}

void growing_file_close(GrowingFile *file)
{
    if (file->fd >= 0)
        fsync(file->fd);
    descriptor_close(&file->fd);
}
