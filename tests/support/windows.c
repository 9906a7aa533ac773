#include "support/windows.h"

#include "os/clock.h"
#include "support/program.h"
#include "support/test.h"
#include "support/tmux.h"
#include "text/buffer.h"
#include "text/utf8.h"

#include <stdio.h>
#include <stdlib.h>

enum { COMMAND_SIZE = 1024 };

static int count;

int windows_open(const char *format, ...)
{
    char command[COMMAND_SIZE] = "echo $$ >pid; exec ";
    Buffer script = {0};
    Buffer words = {0};
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(command + strlen(command), sizeof command - strlen(command), format, arguments);
    va_end(arguments);
    if (count++ == 0)
        tmux_start(80, 24, "true");
    buffer_put(&script, "sh -c ");
    buffer_shell(&script, command);
    buffer_put(&script, TMUX_AFTERWARDS);
    buffer_printf(&words, "new-window -t :%d ", count);
    buffer_shell(&words, buffer_text(&script));
    remove("pid");
    tmux_command(buffer_text(&words));
    program_await("test -s pid");
    buffer_free(&script);
    buffer_free(&words);
    return count;
}

void windows_close(void)
{
    for (; count > 0; count--) {
        windows_turn_to(count);
        if (strstr(tmux_screen(), "exit status"))
            continue;
        tmux_keys("q");
        tmux_wait_for("exit status 0");
    }
    tmux_stop();
}

void windows_turn_to(int window)
{
    char words[COMMAND_SIZE];
    utf8_format(words, sizeof words, "select-window -t :%d", window);
    tmux_command(words);
}

const char *windows_wait_for(int window, const char *text)
{
    windows_turn_to(window);
    return tmux_wait_for(text);
}

int windows_latest_process(void)
{
    const int pid = (int)strtol(test_read_file("pid"), NULL, 10);
    ck_assert_int_gt(pid, 1);
    return pid;
}

JoinCode windows_read_code(void)
{
    static const char lead[] = "spaceballs join ";
    for (const double start = clock_now();;) {
        char text[JOIN_CODE_SIZE];
        JoinCode code;
        Error error;
        snprintf(text, sizeof text, "%s", strstr(tmux_wait_for(lead), lead) + strlen(lead));
        if (join_code_parse(&code, text, &error))
            return code;
        REQUIRE(program_keep_waiting(start), "%s", error.message);
    }
}

void windows_start_duel(int host, int guest)
{
    windows_wait_for(host, "I am ready");
    tmux_keys("Enter");
    windows_wait_for(guest, "your opponent is ready");
    tmux_keys("Enter");
    tmux_wait_clock(59);
    windows_turn_to(host);
    tmux_wait_clock(59);
}
