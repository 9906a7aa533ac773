#include "os/child.h"

#include "os/descriptor.h"
#include "os/extras.h"
#include "os/file.h"
#include "os/signals.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3, CONTROL = 3, PIPES = 4, STATUS_NOT_RUN = 127, STATUS_SIGNALLED = 128 };

/* musl walks no deeper into a tree than the number of folders that it may hold open. */
enum { MAX_SCRATCH_DEPTH = 256 };

static int shell_status(int status)
{
    return WIFSIGNALED(status) ? STATUS_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}

/* The supervisor has adopted the processes that left the process group, and adopts their children
 * as each is killed. */
static void kill_adopted_processes(void)
{
    pid_t reaped;
    while ((reaped = waitpid(-1, NULL, WNOHANG)) >= 0)
        if (reaped == 0 && (!extras_kill_children() || wait(NULL) < 0))
            return;
}

static bool has_ended(pid_t pid)
{
    /* The command is left unreaped, so that its process group's id cannot be reused before the
     * kill. */
    for (;;) {
        siginfo_t info = {0};
        if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid == pid)
            return true;
        if (info.si_pid == 0)
            return false;
        waitpid(info.si_pid, NULL, 0);
    }
}

static void wake(int number)
{
    (void)number;
}

/* Sleeps until a child changes state. False if the control socket has closed instead. */
static bool await_child(void)
{
    sigset_t blocked;
    fd_set readable;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGCHLD);
    FD_ZERO(&readable);
    FD_SET(CONTROL, &readable);
    return pselect(CONTROL + 1, &readable, NULL, NULL, NULL, &blocked) < 0 && errno == EINTR;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

static bool enter_scratch(char folder[FILE_PATH_SIZE])
{
    const char *base = getenv("TMPDIR");
    Error ignored;
    if (file_path(folder, &ignored, "%s/spaceballs-XXXXXX",
                  base && base[0] == '/' ? base : "/tmp") &&
        mkdtemp(folder) && chdir(folder) == 0)
        return true;
    dprintf(STDERR_FILENO, "cannot make a temporary folder: %s\n", strerror(errno));
    return false;
}

static _Noreturn void run_supervisor(const char *command, bool scratch)
{
    char folder[FILE_PATH_SIZE];
    sigset_t blocked;
    sigfillset(&blocked);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);
    extras_adopt_orphans();
    const pid_t pid = !scratch || enter_scratch(folder) ? fork() : -1;
    if (pid == 0) {
        setpgid(0, 0);
        close(CONTROL);
        signals_reset();
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    }
    if (pid <= 0)
        _exit(STATUS_NOT_RUN);
    setpgid(pid, pid);
    for (int fd = 0; fd < STREAMS; fd++)
        close(fd);
    while (!has_ended(pid) && await_child()) {
    }
    int status = 0;
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    waitpid(pid, &status, 0);
    kill_adopted_processes();
    if (scratch) /* links are removed, never followed */
        nftw(folder, remove_entry, MAX_SCRATCH_DEPTH, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    _exit(shell_status(status));
}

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

static bool start(Child *child, const char *command, bool scratch, Error *error)
{
    int parent_ends[PIPES] = {-1, -1, -1, -1};
    int child_ends[PIPES] = {-1, -1, -1, -1};
    bool opened = true;
    for (int i = 0; opened && i < PIPES; i++)
        opened = open_pipe(i, &parent_ends[i], &child_ends[i]);
    const pid_t supervisor = opened ? fork() : -1;
    if (supervisor == 0) {
        isolate(child_ends);
        run_supervisor(command, scratch);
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

bool child_start(Child *child, const char *command, Error *error)
{
    return start(child, command, false, error);
}

bool child_start_in_temporary_folder(Child *child, const char *command, Error *error)
{
    return start(child, command, true, error);
}

int child_stop(Child *child, double grace)
{
    assert(child->supervisor > 0);
    int status = 0;
    close_all(&child->input, 1);
    poll(&(struct pollfd){child->control, POLLIN, 0}, 1, (int)(grace * 1000));
    shutdown(child->control, SHUT_RDWR);
    kill(child->supervisor, SIGCONT);
    while (waitpid(child->supervisor, &status, 0) < 0 && errno == EINTR) {
    }
    close_all((int[]){child->control, child->output}, 2);
    child->input = child->output = child->control = -1;
    return shell_status(status);
}

bool child_find(const char *program, char path[FILE_PATH_SIZE])
{
    const char *folders = getenv("PATH");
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

bool child_can_run(const char *program)
{
    char path[FILE_PATH_SIZE];
    return child_find(program, path);
}
