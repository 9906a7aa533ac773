#include "os/child.h"

#include "os/descriptor.h"
#include "os/extras.h"
#include "os/signals.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CONTROL = SUPERVISOR_CONTROL, PIPES = CONTROL + 1 };

/* Leaves the supervisor with its four descriptors, no terminal, and no other child's socket. */
static void isolate(const int *child_ends)
{
    int copies[PIPES];
    signals_reset();
    setsid();
    for (int i = 0; i < PIPES; i++)
        copies[i] = fcntl(child_ends[i], F_DUPFD, PIPES);
    for (int i = 0; i < PIPES; i++)
        dup2(copies[i], i);
    extras_close_from(PIPES);
}

static bool open_pipe(int index, int *parent_ends, int *child_ends)
{
    int ends[2];
    if ((index == CONTROL ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) < 0)
        return false;
    *parent_ends = ends[index == STDIN_FILENO];
    *child_ends = ends[index != STDIN_FILENO];
    return descriptor_set_close_on_exec(*parent_ends) && descriptor_set_nonblocking(*parent_ends);
}

static void close_all(const int *fds, int count)
{
    for (int i = 0; i < count; i++)
        if (fds[i] >= 0)
            close(fds[i]);
}

bool child_start(Child *child, const Launch *launch, Error *error)
{
    int parent_ends[PIPES] = {-1, -1, -1, -1};
    int child_ends[PIPES] = {-1, -1, -1, -1};
    bool opened = true;
    for (int i = 0; opened && i < PIPES; i++)
        opened = open_pipe(i, &parent_ends[i], &child_ends[i]);
    const pid_t supervisor = opened ? fork() : -1;
    if (supervisor == 0) {
        isolate(child_ends);
        supervisor_run(launch);
    }
    if (supervisor < 0) {
        error_system(error, "cannot start a process");
        close_all(parent_ends, PIPES);
    }
    close_all(child_ends, PIPES);
    *child =
        (Child){supervisor, parent_ends[CONTROL], parent_ends[0], parent_ends[1], parent_ends[2]};
    return supervisor > 0;
}

Usage child_usage(const Child *child)
{
    return processes_usage(child->supervisor);
}

static bool await_end(const Child *child, double seconds)
{
    return poll(&(struct pollfd){child->control, POLLIN, 0}, 1, (int)(seconds * 1000)) > 0;
}

bool child_has_ended(const Child *child)
{
    return await_end(child, 0);
}

int child_stop(Child *child, double grace)
{
    assert(child->supervisor > 0);
    int status = 0;
    close_all(&child->input, 1);
    await_end(child, grace);
    shutdown(child->control, SHUT_WR);
    kill(child->supervisor, SIGCONT);
    while (waitpid(child->supervisor, &status, 0) < 0 && errno == EINTR) {
    }
    if (read(child->control, &child->trouble, sizeof child->trouble) != sizeof child->trouble)
        child->trouble.kind = TROUBLE_NONE;
    close_all((int[]){child->control, child->output}, 2);
    child->input = child->output = child->control = -1;
    return supervisor_shell_status(status);
}

bool child_read_output(const char *command, Buffer *output)
{
    char bytes[BUFSIZ];
    FILE *stream = popen(command, "r");
    for (size_t count; stream && (count = fread(bytes, 1, sizeof bytes, stream)) > 0;)
        buffer_add(output, bytes, count);
    return stream && pclose(stream) == 0;
}

bool child_find_in(const char *folders, const char *program, char path[FILE_PATH_SIZE])
{
    Error ignored;
    if (strchr(program, '/'))
        return file_path(path, &ignored, "%s", program) && access(path, X_OK) == 0;
    for (const char *folder = folders ? folders : "/usr/bin:/bin"; *folder;) {
        const int length = (int)strcspn(folder, ":");
        if (file_path(path, &ignored, "%.*s/%s", length, folder, program) &&
            access(path, X_OK) == 0)
            return true;
        folder += length + (folder[length] == ':');
    }
    return false;
}

bool child_find(const char *program, char path[FILE_PATH_SIZE])
{
    return child_find_in(getenv("PATH"), program, path);
}

bool child_can_run(const char *program)
{
    char path[FILE_PATH_SIZE];
    return child_find(program, path);
}
