#include "support/pty.h"

#include "os/clock.h"
#include "support/program.h"
#include "support/test.h"

#include <ctype.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNK_BYTES = 16384, SHOWN_BYTES = 600, MAX_ROWS = 40 };

static void report(int fd, int value)
{
    if (write(fd, &value, sizeof value) != sizeof value)
        _exit(EXIT_FAILURE);
}

static void become_game(const Pty *pty)
{
    Buffer command = {0};
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    tcsetpgrp(pty->slave, getpid());
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        dup2(pty->slave, fd);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    program_set_environment();
    /* AddressSanitizer would turn a crash that a test causes into an exit status of its own. */
    buffer_printf(
        &command,
        "export ASAN_OPTIONS=\"$ASAN_OPTIONS:handle_segv=0\"\n%s\nexec \"$SPACEBALLS\" %s",
        pty->options.setup ? pty->options.setup : "",
        pty->options.arguments ? pty->options.arguments : "");
    execl("/bin/sh", "sh", "-c", buffer_text(&command), NULL);
    _exit(EXIT_FAILURE);
}

/* Without a parent in its session a process cannot be suspended. This one reports the game's id and
 * then each of its statuses, and stays so that the terminal can be examined afterwards. */
static void become_shell(const Pty *pty, int reports)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(pty->master);
    setsid();
    ioctl(pty->slave, TIOCSCTTY, 0);
    signal(SIGHUP, SIG_IGN);
    const pid_t game = fork();
    if (game == 0)
        become_game(pty);
    report(reports, game);
    for (int status; waitpid(game, &status, WUNTRACED) == game;)
        report(reports, status);
    for (;;)
        pause();
}

static const char *recent_output(const Pty *pty)
{
    static Buffer shown;
    const size_t size = pty->output.size;
    buffer_clear(&shown);
    buffer_json(&shown, buffer_text(&pty->output) + (size > SHOWN_BYTES ? size - SHOWN_BYTES : 0));
    return buffer_text(&shown);
}

static void keep_waiting(Pty *pty, double start, const char *what)
{
    REQUIRE(program_keep_waiting(start), "waited in vain for %s after %s", what,
            recent_output(pty));
    pty_pump(pty);
}

static int next_report(Pty *pty, const char *what)
{
    int value = 0;
    const double start = clock_now();
    while (read(pty->reports, &value, sizeof value) != sizeof value)
        keep_waiting(pty, start, what);
    pty_pump(pty);
    return value;
}

void pty_start(Pty *pty, PtyOptions options)
{
    int reports[2];
    *pty = (Pty){.options = options, .modes[MODE_CURSOR] = true};
    pty->master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    REQUIRE(pty->master >= 0 && unlockpt(pty->master) == 0, "cannot open a pseudo-terminal");
    pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    ck_assert(tcgetattr(pty->slave, &pty->cooked) == 0);
    ck_assert(pipe2(reports, O_CLOEXEC) == 0);
    pty_resize(pty, options.width ? options.width : 80, options.height ? options.height : 24);
    pty->shell = fork();
    if (pty->shell == 0)
        become_shell(pty, reports[1]);
    close(reports[1]);
    pty->reports = reports[0];
    ck_assert_int_gt(pty->shell, 0);
    /* No output is read yet, or a still screen's only frames might pass before they are awaited. */
    ck_assert(read(pty->reports, &pty->pid, sizeof pty->pid) == sizeof pty->pid && pty->pid > 0);
    ck_assert(fcntl(pty->reports, F_SETFL, O_NONBLOCK) == 0);
}

void pty_close(Pty *pty)
{
    kill(pty->shell, SIGKILL);
    waitpid(pty->shell, NULL, 0);
    pty_drop_line(pty);
    close(pty->slave);
    close(pty->reports);
    buffer_free(&pty->output);
}

void pty_drop_line(Pty *pty)
{
    if (pty->master >= 0)
        close(pty->master);
    pty->master = -1;
}

static void send_text(const Pty *pty, const char *text)
{
    REQUIRE(write(pty->master, text, strlen(text)) == (ssize_t)strlen(text), "cannot type");
}

void pty_type(Pty *pty, const char *keys)
{
    pty_pump(pty);
    pty->mark = pty->output.size;
    send_text(pty, keys);
}

void pty_resize(Pty *pty, int width, int height)
{
    const struct winsize size = {.ws_row = (unsigned short)height, .ws_col = (unsigned short)width};
    pty_pump(pty);
    pty->mark = pty->output.size;
    REQUIRE(ioctl(pty->master, TIOCSWINSZ, &size) == 0, "cannot resize");
}

static void queue_reply(Pty *pty, const char *text)
{
    REQUIRE(pty->asked - pty->answered < PTY_REPLIES, "a flood of queries");
    pty->delivered_at = fmax(pty->delivered_at, clock_now());
    if (pty->options.rate > 0)
        pty->delivered_at += (double)(pty->parsed - pty->delivered) / pty->options.rate;
    pty->delivered = pty->parsed;
    pty->replies[pty->asked % PTY_REPLIES].text = text;
    pty->replies[pty->asked++ % PTY_REPLIES].due = pty->delivered_at + pty->options.lag;
}

static void set_modes(Pty *pty, const char *list, bool on)
{
    for (char *end; *list == '?' || *list == ';'; list = end) {
        const long mode = strtol(list + 1, &end, 10);
        REQUIRE(mode >= 0 && mode < PTY_MODES, "unknown mode %ld", mode);
        pty->modes[mode] = on;
    }
}

static void obey(Pty *pty, const char *parameters, char final)
{
    if (final == 'h' || final == 'l')
        set_modes(pty, parameters, final == 'h');
    if (final == 'l' && strncmp(parameters, "?2026", strlen("?2026")) == 0)
        pty->frames++;
    if (final == 'p' && strncmp(parameters, "?2026$", strlen("?2026$")) == 0)
        queue_reply(pty, "\033[?2026;2$y");
    if (final == 'q' && parameters[0] == '>' && pty->options.name)
        queue_reply(pty, pty->options.name);
    if (final == 'n' && parameters[0] == '5') {
        pty->queries++;
        queue_reply(pty, "\033[0n");
    }
    if (final == 'c' && parameters[0] == 'c')
        queue_reply(pty, "\033[?62;22c");
    if (final == 'u')
        pty->key_protocols += (parameters[0] == '>') - (parameters[0] == '<');
    if (final == 'u' && parameters[0] == '?' && pty->options.kitty)
        queue_reply(pty, pty->key_protocols ? "\033[?15u" : "\033[?0u");
}

static void parse(Pty *pty)
{
    const char *text = buffer_text(&pty->output);
    for (const char *at; (at = strstr(text + pty->parsed, "\033["));) {
        const char *parameters = at + 2;
        const char *final = parameters + strspn(parameters, "0123456789:;<=>? !$");
        if (!*final)
            return;
        pty->parsed = (size_t)(final - text);
        obey(pty, parameters, *final);
    }
}

void pty_pump(Pty *pty)
{
    char chunk[CHUNK_BYTES];
    if (pty->master < 0)
        return;
    for (ssize_t count; (count = read(pty->master, chunk, sizeof chunk)) > 0;)
        for (ssize_t i = 0; i < count; i++)
            buffer_add(&pty->output, &chunk[i], chunk[i] != '\0'); /* NUL is only padding */
    parse(pty);
    while (pty->answered < pty->asked &&
           pty->replies[pty->answered % PTY_REPLIES].due <= clock_now())
        send_text(pty, pty->replies[pty->answered++ % PTY_REPLIES].text);
}

void pty_wait_for(Pty *pty, const char *text)
{
    const double start = clock_now();
    while (!strstr(buffer_text(&pty->output) + pty->mark, text))
        keep_waiting(pty, start, text);
}

void pty_wait_queries(Pty *pty, int count)
{
    const double start = clock_now();
    for (const int goal = pty->queries + count; pty->queries < goal;)
        keep_waiting(pty, start, "a status query");
}

void pty_wait_frames(Pty *pty, int count)
{
    const double start = clock_now();
    for (const int goal = pty->frames + count; pty->frames < goal;)
        keep_waiting(pty, start, "a frame");
}

/* Linux shows the system call that a process is blocked in, with its arguments. The third argument
 * of poll() and of ppoll() is the timeout. */
bool pty_sleeps_without_timeout(pid_t pid)
{
    char path[64];
    char line[256] = "";
    snprintf(path, sizeof path, "/proc/%d/syscall", (int)pid);
    FILE *file = fopen(path, "r");
    if (!file || !fgets(line, sizeof line, file))
        SKIP("/proc/PID/syscall cannot be read");
    fclose(file);
    char *rest = line;
    const long call = strtol(rest, &rest, 10);
    unsigned long long timeout = 0;
    for (int i = 0; i < 3; i++)
        timeout = strtoull(rest, &rest, 16);
#ifdef SYS_poll
    if (call == SYS_poll)
        return (int)timeout == -1;
#endif
    return call == SYS_ppoll && timeout == 0;
}

void pty_wait_asleep(Pty *pty)
{
    for (const double start = clock_now();;) {
        const int answered = pty->answered;
        const bool has_input = poll(&(struct pollfd){pty->slave, POLLIN}, 1, 0) > 0;
        const bool asleep = !has_input && pty_sleeps_without_timeout(pty->pid);
        keep_waiting(pty, start, "the game to sleep");
        if (asleep && pty->answered == answered)
            return;
    }
}

/* Returns the letters that follow the selection's mark in the last repaint, without spaces and
 * escape sequences. The result is empty until that much of the repaint has arrived. */
static const char *selected_row(const Pty *pty)
{
    static char row[24];
    const char *repaint = strstr(buffer_text(&pty->output) + pty->mark, "\033[2J");
    const char *at = repaint ? strstr(repaint, "▸") : NULL;
    size_t length = 0;
    for (; at && *at && length < sizeof row - 1; at++) {
        if (*at == '\033' && at[1])
            at += 1 + strspn(at + 2, "0123456789:;?") + (at[2] != '\0');
        else if (isalpha((unsigned char)*at))
            row[length++] = *at;
        if (!*at)
            break;
    }
    return length == sizeof row - 1 ? row : "";
}

static bool starts_with_label(const char *row, const char *label)
{
    for (; *label; label++)
        if (*label != ' ' && *label != *row++)
            return false;
    return true;
}

void pty_select(Pty *pty, const char *label)
{
    for (int moves = 0;; moves++) {
        REQUIRE(moves < MAX_ROWS, "no row `%s`", label);
        pty_type(pty, moves > 0 ? "\033[B\f" : "\f"); /* Ctrl-L has every row sent whole */
        for (const double start = clock_now(); !*selected_row(pty);)
            keep_waiting(pty, start, "the selected row");
        if (starts_with_label(selected_row(pty), label))
            return;
    }
}

void pty_wait_stop(Pty *pty)
{
    const int status = next_report(pty, "the game to stop");
    REQUIRE(WIFSTOPPED(status), "ended with status %d", program_status(status));
    pty->mark = pty->output.size;
}

int pty_wait_exit(Pty *pty)
{
    const int status = next_report(pty, "the game to end");
    REQUIRE(!WIFSTOPPED(status), "stopped, and did not end");
    return program_status(status);
}

bool pty_is_raw(const Pty *pty)
{
    struct termios now;
    return tcgetattr(pty->slave, &now) == 0 && !(now.c_lflag & (ICANON | ECHO));
}

static int unread_bytes(Pty *pty)
{
    char bytes[CHUNK_BYTES];
    struct termios unbuffered = pty->cooked;
    for (const double start = clock_now(); pty->answered < pty->asked;)
        keep_waiting(pty, start, "the last reply");
    unbuffered.c_lflag &= ~(tcflag_t)ICANON;
    unbuffered.c_cc[VMIN] = unbuffered.c_cc[VTIME] = 0;
    tcsetattr(pty->slave, TCSANOW, &unbuffered);
    const ssize_t count = read(pty->slave, bytes, sizeof bytes);
    tcsetattr(pty->slave, TCSANOW, &pty->cooked);
    return (int)count;
}

void pty_assert_restored(Pty *pty)
{
    const int auto_wrap = 7; /* on from the start, and curses may say so again */
    const struct termios *before = &pty->cooked;
    struct termios now;
    ck_assert(tcgetattr(pty->slave, &now) == 0);
    REQUIRE(now.c_iflag == before->c_iflag && now.c_oflag == before->c_oflag &&
                now.c_lflag == before->c_lflag && !memcmp(now.c_cc, before->c_cc, sizeof now.c_cc),
            "the line settings have changed");
    REQUIRE(!(fcntl(pty->slave, F_GETFL) & O_NONBLOCK), "the terminal is left non-blocking");
    for (int mode = 0; mode < PTY_MODES; mode++)
        REQUIRE(mode == auto_wrap || pty->modes[mode] == (mode == MODE_CURSOR),
                "mode %d is not restored", mode);
    ck_assert_int_eq(pty->key_protocols, 0);
    REQUIRE(unread_bytes(pty) == 0, "a reply has leaked into the shell");
}

void pty_quit(Pty *pty)
{
    pty_type(pty, "q");
    const int status = pty_wait_exit(pty);
    REQUIRE(status == 0, "status %d after %s", status, recent_output(pty));
    pty_assert_restored(pty);
}
