#include "os/terminal.h"

#include "os/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static struct termios cooked;
static int file_flags;

void terminal_remember(void)
{
    tcdrain(STDOUT_FILENO);
    tcgetattr(STDIN_FILENO, &cooked);
    file_flags = fcntl(STDOUT_FILENO, F_GETFL);
}

void terminal_make_raw(void)
{
    struct termios raw = cooked;
    cfmakeraw(&raw);
    raw.c_cflag = cooked.c_cflag; /* a serial line keeps its framing */
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

void terminal_restore(void)
{
    tcsetattr(STDIN_FILENO, TCSANOW, &cooked);
    fcntl(STDOUT_FILENO, F_SETFL, file_flags); /* a crash may have cut terminal_write() short */
}

int terminal_read(unsigned char *bytes, int size)
{
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) <= 0)
        return 0;
    const ssize_t count = read(STDIN_FILENO, bytes, (size_t)size);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    return count > 0 ? (int)count : -1;
}

/* The shell shares the open file, so it is non-blocking only for the moment of the write. */
long terminal_write(const char *bytes, size_t count)
{
    const int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    const ssize_t written = write(STDOUT_FILENO, bytes, count);
    const bool full = written < 0 && (errno == EAGAIN || errno == EINTR);
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    return full ? 0 : written;
}

static bool await(int fd, short events, double deadline)
{
    const double left = deadline - clock_now();
    return left > 0 && poll(&(struct pollfd){fd, events, 0}, 1, (int)(left * 1000) + 1) != 0;
}

bool terminal_await_input(double deadline)
{
    return await(STDIN_FILENO, POLLIN, deadline);
}

bool terminal_await_room(double deadline)
{
    return await(STDOUT_FILENO, POLLOUT, deadline);
}

void terminal_drop_input(void)
{
    tcflush(STDIN_FILENO, TCIFLUSH);
}

static bool ask_size(int fd, struct winsize *size, int *width, int *height)
{
    if (ioctl(fd, TIOCGWINSZ, size) < 0 || size->ws_col == 0 || size->ws_row == 0)
        return false;
    *width = size->ws_col;
    *height = size->ws_row;
    return true;
}

void terminal_size_of(int fd, int *width, int *height)
{
    ask_size(fd, &(struct winsize){0}, width, height);
}

void terminal_size(int *width, int *height, double *cell_aspect)
{
    struct winsize size;
    if (!ask_size(STDOUT_FILENO, &size, width, height))
        return;
    /* Whole pixels, since the size may include a border. */
    const int across = size.ws_xpixel / size.ws_col;
    const int down = size.ws_ypixel / size.ws_row;
    /* Several SSH clients send this for any window. */
    const bool invented = size.ws_xpixel == 640 && size.ws_ypixel == 480;
    if (across > 0 && down >= across && down <= 3 * across && !invented)
        *cell_aspect = (double)down / across;
}
