#include "os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool descriptor_set_private(int fd)
{
    return fcntl(fd, F_SETFD, FD_CLOEXEC) == 0;
}

bool descriptor_set_nonblocking(int fd)
{
    return fcntl(fd, F_SETFL, O_NONBLOCK) == 0;
}

bool descriptor_pipe(int ends[2])
{
    return pipe(ends) == 0 && descriptor_set_private(ends[0]) && descriptor_set_private(ends[1]);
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

void descriptor_plug_standard_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != fd)
            return;
}
