#include "os/terminal.h"

#include "os/clock.h"
#include "text/util.h"

#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

static struct termios saved_settings;
static int saved_file_flags;

void terminal_save_settings(void)
{
    tcdrain(STDOUT_FILENO);
    tcgetattr(STDIN_FILENO, &saved_settings);
    saved_file_flags = fcntl(STDOUT_FILENO, F_GETFL);
}

void terminal_make_raw(void)
{
    struct termios raw = saved_settings;
    cfmakeraw(&raw);
    raw.c_cflag = saved_settings.c_cflag; /* a serial line keeps its framing */
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

void terminal_restore(void)
{
    tcsetattr(STDIN_FILENO, TCSANOW, &saved_settings);
    fcntl(STDOUT_FILENO, F_SETFL,
          saved_file_flags); /* a crash may have cut terminal_write() short */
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

/* The shell shares the open file, so the file is non-blocking only for the moment of the write. */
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

bool terminal_await_writable(double deadline)
{
    return await(STDOUT_FILENO, POLLOUT, deadline);
}

void terminal_drop_input(void)
{
    tcflush(STDIN_FILENO, TCIFLUSH);
}

static bool read_window_size(int fd, struct winsize *size, int *width, int *height)
{
    if (ioctl(fd, TIOCGWINSZ, size) < 0 || size->ws_col == 0 || size->ws_row == 0)
        return false;
    *width = size->ws_col;
    *height = size->ws_row;
    return true;
}

void terminal_size_of(int fd, int *width, int *height)
{
    read_window_size(fd, &(struct winsize){0}, width, height);
}

void terminal_size(int *width, int *height, double *cell_aspect)
{
    struct winsize size;
    if (!read_window_size(STDOUT_FILENO, &size, width, height))
        return;
    /* A cell is rounded down to whole pixels, since the size may include a border. */
    const int across = size.ws_xpixel / size.ws_col;
    const int down = size.ws_ypixel / size.ws_row;
    /* Several SSH clients report 640x480 pixels for any window. */
    const bool placeholder = size.ws_xpixel == 640 && size.ws_ypixel == 480;
    if (across > 0 && down >= across && down <= 3 * across && !placeholder)
        *cell_aspect = (double)down / across;
}

static const char *wanted_locale(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (int i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && *value)
            return value;
    }
    return "";
}

bool terminal_set_locale(void)
{
    const char *name = wanted_locale();
    const char *dot = strchr(name, '.');
    const char *codeset = dot ? dot + 1 : name; /* macOS sends a bare "UTF-8" */
    const bool utf8 = strncasecmp(codeset, "utf-8", 5) == 0 || strncasecmp(codeset, "utf8", 4) == 0;
    /* musl would choose UTF-8 for an empty name, and for the name of any other character set. */
    if (!utf8 && (dot || !*name))
        return false;
    /* SSH often passes on the name of a locale that the server never generated. */
    if (!setlocale(LC_CTYPE, "") && utf8)
        setlocale(LC_CTYPE, "C.UTF-8");
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

int terminal_character_width(uint32_t code)
{
    return wcwidth((wchar_t)code);
}
