#include "support/tmux.h"

#include "os/clock.h"
#include "support/console.h"
#include "support/program.h"
#include "support/test.h"
#include "text/buffer.h"

#include <ctype.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define SOCKET "./tmux.socket"

/* Each look at the screen starts two processes, so a quicker poll takes much of the processor. */
enum { POLL_MICROSECONDS = 45000, ROW_SIZE = 128 };

static pid_t server;

static const char *run_and_free(Buffer *words)
{
    const char *output = tmux_command(buffer_text(words));
    buffer_free(words);
    return output;
}

const char *tmux_command(const char *words)
{
    Buffer command = {0};
    buffer_printf(&command, "exec tmux -u -N -S " SOCKET " %s", words);
    const Run run = program_shell(buffer_text(&command));
    buffer_free(&command);
    REQUIRE(run.status == 0, "tmux %s: %s", words, run.err);
    return run.out;
}

/* In the foreground, as our child, so that the kernel can end it when the test does. */
static void start_server(void)
{
    test_require_program("tmux");
    server = fork();
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        program_set_environment();
        if (freopen("/dev/null", "r", stdin) && freopen("/dev/null", "w", stdout))
            execlp("tmux", "tmux", "-u", "-D", "-f", "/dev/null", "-S", SOCKET, NULL);
        _exit(EXIT_FAILURE);
    }
    const double start = clock_now();
    while (program_shell("tmux -N -S " SOCKET " set -g status off").status != 0)
        REQUIRE(program_state(server) && program_keep_waiting(start), "tmux does not start");
}

void tmux_start(int width, int height, const char *command)
{
    Buffer script = {0};
    Buffer words = {0};
    start_server();
    buffer_printf(&script, "%s" TMUX_AFTERWARDS, command);
    buffer_printf(&words, "new-session -d -x %d -y %d ", width, height);
    buffer_shell(&words, buffer_text(&script));
    buffer_free(&script);
    run_and_free(&words);
}

void tmux_stop(void)
{
    ck_assert_int_gt(server, 0);
    kill(server, SIGKILL);
    waitpid(server, NULL, 0);
    unlink(SOCKET);
    server = 0;
}

void tmux_keys(const char *keys)
{
    Buffer words = {0};
    buffer_printf(&words, "send-keys %s", keys);
    run_and_free(&words);
}

void tmux_resize(int width, int height)
{
    Buffer words = {0};
    buffer_printf(&words, "resize-window -x %d -y %d", width, height);
    run_and_free(&words);
}

const char *tmux_screen(void)
{
    static Buffer screen;
    int spaces = 0;
    buffer_clear(&screen);
    for (const char *c = tmux_command("capture-pane -p"); *c; c++) {
        const bool no_break_space = strncmp(c, "\u00a0", 2) == 0; /* the game sends both kinds */
        c += no_break_space;
        if (no_break_space || *c == ' ') {
            spaces++;
            continue;
        }
        buffer_printf(&screen, "%*s%c", *c == '\n' ? 0 : spaces, "", *c); /* none ends a line */
        spaces = 0;
    }
    return buffer_text(&screen);
}

static const char *wait_until(const char *text, bool shown)
{
    for (const double start = clock_now();; usleep(POLL_MICROSECONDS)) {
        const char *screen = tmux_screen();
        if ((strstr(screen, text) != NULL) == shown)
            return screen;
        REQUIRE(program_keep_waiting(start), "\"%.200s\" never %s:\n%.3500s", text,
                shown ? "came" : "went", screen);
    }
}

const char *tmux_wait_for(const char *text)
{
    return wait_until(text, true);
}

const char *tmux_wait_gone(const char *text)
{
    return wait_until(text, false);
}

/* Returns the seconds of the "M:SS" in the screen's first line, or -1 if there is none. */
static int read_clock(const char *screen)
{
    const char *colon = screen + strcspn(screen, ":\n");
    if (*colon != ':' || colon == screen || !isdigit((unsigned char)colon[-1]) ||
        strspn(colon + 1, "0123456789") != 2)
        return -1;
    return 60 * (colon[-1] - '0') + (int)strtol(colon + 1, NULL, 10);
}

int tmux_wait_clock(int seconds)
{
    for (const double start = clock_now();; usleep(POLL_MICROSECONDS)) {
        const char *screen = tmux_screen();
        const int left = read_clock(screen);
        if (left >= 0 && left <= seconds)
            return left;
        REQUIRE(program_keep_waiting(start), "the clock never came down to %d s:\n%.3500s", seconds,
                screen);
    }
}

/* Copies the selected row from its mark to the end of its label. The value and the demo beside the
 * label are left out, because they change without a key. */
static void read_selection(char row[ROW_SIZE])
{
    const char *mark = strstr(tmux_wait_for(SELECTION_MARK), SELECTION_MARK);
    const char *end = mark + strlen(SELECTION_MARK);
    end += strspn(end, " ");
    while (*end && *end != '\n' && strncmp(end, "  ", 2) != 0)
        end++;
    snprintf(row, ROW_SIZE, "%.*s", (int)(end - mark), mark);
}

void tmux_select(const char *label)
{
    const double start = clock_now();
    char row[ROW_SIZE];
    char left[ROW_SIZE] = ""; /* the row on which Down was last pressed */
    for (read_selection(row); !console_is_selected(row, label); read_selection(row)) {
        REQUIRE(program_keep_waiting(start), "no row `%s` in:\n%.3500s", label, tmux_screen());
        if (strcmp(row, left) != 0)
            tmux_keys("Down");
        memcpy(left, row, sizeof left);
    }
}

void tmux_choose(const char *label)
{
    tmux_select(label);
    tmux_keys("Enter");
    for (const double start = clock_now(); console_is_selected(tmux_screen(), label);)
        REQUIRE(program_keep_waiting(start), "the row `%s` leads nowhere:\n%.3500s", label,
                tmux_screen());
}
