#include "support/tmux.h"

#include "os/clock.h"
#include "support/program.h"
#include "support/test.h"
#include "text/buffer.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define SOCKET "./tmux.socket"

enum { POLL_MICROSECONDS = 15000 };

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
    buffer_clear(&screen);
    for (const char *c = tmux_command("capture-pane -p"); *c; c++) {
        const bool no_break_space = strncmp(c, "\u00a0", 2) == 0; /* the game sends both kinds */
        buffer_add(&screen, no_break_space ? " " : c, 1);
        c += no_break_space;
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
