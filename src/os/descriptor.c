#include "os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_BYTES = 4096 };

static StreamStatus status_of(ssize_t count)
{
    return count < 0 && (errno == EAGAIN || errno == EINTR) ? STREAM_WAITING : STREAM_CLOSED;
}

StreamStatus stream_send(int fd, Buffer *pending)
{
    if (pending->size == 0)
        return STREAM_OK;
    const ssize_t count = write(fd, pending->data, pending->size);
    if (count < 0)
        return status_of(count);
    buffer_drop_front(pending, (size_t)count);
    return pending->size == 0 ? STREAM_OK : STREAM_WAITING;
}

StreamStatus stream_receive(int fd, Buffer *received)
{
    char chunk[CHUNK_BYTES];
    const ssize_t count = read(fd, chunk, sizeof chunk);
    if (count <= 0)
        return status_of(count);
    buffer_add(received, chunk, (size_t)count);
    return received->failed ? STREAM_OVERFLOW : STREAM_OK;
}

StreamStatus stream_line(int fd, Buffer *received, char *line, size_t size)
{
    size_t length;
    while ((length = strcspn(buffer_text(received), "\n")) == received->size && length < size) {
        const StreamStatus status = stream_receive(fd, received);
        if (status != STREAM_OK)
            return status;
    }
    if (length >= size || received->data[length] != '\n')
        return STREAM_OVERFLOW;
    memcpy(line, received->data, length);
    line[length - (length > 0 && line[length - 1] == '\r')] = '\0';
    buffer_drop_front(received, length + 1);
    return STREAM_OK;
}

bool descriptor_set_close_on_exec(int fd)
{
    return fcntl(fd, F_SETFD, FD_CLOEXEC) == 0;
}

bool descriptor_set_nonblocking(int fd)
{
    return fcntl(fd, F_SETFL, O_NONBLOCK) == 0;
}

bool descriptor_pipe(int ends[2])
{
    return pipe(ends) == 0 && descriptor_set_close_on_exec(ends[0]) &&
           descriptor_set_close_on_exec(ends[1]);
}

long descriptor_read(int fd, void *bytes, size_t size)
{
    return read(fd, bytes, size);
}

void descriptor_close(int *fd)
{
    const int cause = errno;
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    errno = cause;
}

bool descriptor_is_terminal(int fd)
{
    return isatty(fd);
}

void descriptor_open_standard_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != fd)
            return;
}
