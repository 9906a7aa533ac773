#include "support/program.h"

#include "os/clock.h"
#include "support/test.h"
#include "text/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNALLED = 128, PATIENCE_SECONDS = 30, NAP_MICROSECONDS = 2000 };

/* A command starts processes, so a quicker poll takes much of the processor. */
enum { COMMAND_POLL_MICROSECONDS = 40000 };

const char PROGRAM_PATH[] = SPACEBALLS_PATH;

void program_set_environment(void)
{
    static const char *const unwanted[] = {"NO_COLOR", "LC_ALL", "LC_CTYPE", "TERMINFO",
                                           "TMUX",     "LINES",  "COLUMNS"};
    for (int i = 0; i < COUNT_OF(unwanted); i++)
        unsetenv(unwanted[i]);
    setenv("SPACEBALLS", PROGRAM_PATH, true);
    setenv("TERM", "xterm-256color", true);
    setenv("LANG", "C.UTF-8", true);
    setenv("SHELL", "/bin/sh", true);
}

int program_status(int wait_status)
{
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : SIGNALLED + WTERMSIG(wait_status);
}

static const char *collect(int fd, Buffer *text)
{
    char chunk[BUFSIZ];
    buffer_clear(text);
    lseek(fd, 0, SEEK_SET);
    for (ssize_t count; (count = read(fd, chunk, sizeof chunk)) > 0;)
        buffer_add(text, chunk, (size_t)count);
    close(fd);
    return buffer_text(text);
}

Run program_shell(const char *command)
{
    static Buffer out, err;
    const int out_fd = memfd_create("out", MFD_CLOEXEC);
    const int err_fd = memfd_create("err", MFD_CLOEXEC);
    const pid_t pid = fork();
    int status = 0;
    if (pid == 0) {
        program_set_environment();
        if (freopen("/dev/null", "r", stdin) && dup2(out_fd, STDOUT_FILENO) >= 0 &&
            dup2(err_fd, STDERR_FILENO) >= 0)
            execl("/bin/sh", "sh", "-c", command, NULL);
        _exit(EXIT_FAILURE);
    }
    REQUIRE(pid > 0 && waitpid(pid, &status, 0) == pid, "cannot run %s", command);
    return (Run){program_status(status), collect(out_fd, &out), collect(err_fd, &err)};
}

Run program_run(const char *arguments)
{
    Buffer command = {0};
    buffer_printf(&command, "exec \"$SPACEBALLS\" %s", arguments);
    const Run run = program_shell(buffer_text(&command));
    buffer_free(&command);
    return run;
}

void program_await(const char *command)
{
    for (const double start = clock_now(); program_shell(command).status != 0;) {
        REQUIRE(program_keep_waiting(start), "`%s` never succeeded", command);
        usleep(COMMAND_POLL_MICROSECONDS);
    }
}

char program_state(pid_t pid)
{
    char path[64];
    char state = 0;
    snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
    FILE *file = fopen(path, "r");
    if (!file)
        return 0;
    if (fscanf(file, "%*d (%*[^)]) %c", &state) != 1 || state == 'Z')
        state = 0;
    fclose(file);
    return state;
}

bool program_keep_waiting(double start)
{
    usleep(NAP_MICROSECONDS);
    return clock_now() - start < PATIENCE_SECONDS;
}
