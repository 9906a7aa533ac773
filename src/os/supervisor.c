#include "os/supervisor.h"

#include "os/call_filter.h"
#include "os/clock.h"
#include "os/descriptor.h"
#include "os/extras.h"
#include "os/file.h"
#include "os/signals.h"
#include "os/tree.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATUS_NOT_RUN = 127, STATUS_SIGNALLED = 128 };

/* A confined command is checked this often. Checking more often would catch a hog sooner, and take
 * more of a processor. Walking its folder costs most, so only some checks do that. */
#define CHECK_SECONDS 0.05
enum { CHECKS_PER_WALK = 5 };

typedef struct {
    const Launch *launch;
    char folder[FILE_PATH_SIZE]; /* the temporary folder; empty if there is none */
    pid_t command;               /* its process, which leads its process group */
    int calls;                   /* from call_filter_receive(); -1 if it is not confined */
    double check_at;
    long checks;
} Supervisor;

int supervisor_shell_status(int status)
{
    return WIFSIGNALED(status) ? STATUS_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}

static void report(TroubleKind kind, const Error *why)
{
    const Trouble trouble = {kind, *why};
    file_write_all(SUPERVISOR_CONTROL, (const char *)&trouble, sizeof trouble);
}

static bool enter_copy(Supervisor *supervisor, Error *error)
{
    char path[FILE_PATH_SIZE];
    file_temporary_pattern(path);
    if (!mkdtemp(path) || !realpath(path, supervisor->folder) || chdir(path) < 0 ||
        mkdir(SUPERVISOR_COPY_NAME, S_IRWXU) < 0 || chdir(SUPERVISOR_COPY_NAME) < 0)
        return error_system(error, "cannot make a folder in %s", file_temporary_folder());
    return archive_unpack(supervisor->launch->files, error);
}

static _Noreturn void run_command(const Supervisor *supervisor, int socket)
{
    const Launch *launch = supervisor->launch;
    Error error = {0};
    setpgid(0, 0);
    signals_reset();
    extras_end_with_parent(SIGKILL);
    descriptor_set_close_on_exec(SUPERVISOR_CONTROL);
    if (launch->confinement &&
        !confinement_enter(launch->confinement, supervisor->folder, socket, &error)) {
        error_prefix(&error, "cannot confine it, so it can run only with --trust");
        report(TROUBLE_START, &error);
    } else {
        execl("/bin/sh", "sh", "-c", launch->command, (char *)NULL);
    }
    _exit(STATUS_NOT_RUN);
}

static bool start_command(Supervisor *supervisor, Error *error)
{
    int ends[2] = {-1, -1};
    const bool ready =
        !supervisor->launch->confinement ||
        (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && descriptor_set_close_on_exec(ends[0]) &&
         descriptor_set_close_on_exec(ends[1]));
    supervisor->command = ready ? fork() : -1;
    if (supervisor->command == 0)
        run_command(supervisor, ends[1]);
    if (supervisor->command < 0)
        return error_system(error, "cannot start a process");
    setpgid(supervisor->command, supervisor->command);
    descriptor_close(&ends[1]);
    if (ends[0] >= 0)
        supervisor->calls = call_filter_receive(ends[0]);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        close(fd);
    return true;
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

static bool is_within_limits(Supervisor *supervisor)
{
    Error why = {0};
    if (supervisor->calls < 0 || clock_now() < supervisor->check_at)
        return true;
    const bool within =
        confinement_check_usage(supervisor->command, &why) &&
        (++supervisor->checks % CHECKS_PER_WALK != 0 ||
         confinement_check_folder(supervisor->folder, supervisor->launch->files->size, &why));
    supervisor->check_at = clock_now() + CHECK_SECONDS;
    if (!within)
        report(TROUBLE_LIMIT, &why);
    return within;
}

static void wake(int number)
{
    (void)number;
}

/* Sleeps until a child changes state, a filtered call needs its answer, or a check is due. Returns
 * false if the control socket has closed. */
static bool await_event(const Supervisor *supervisor)
{
    const struct timespec limit = {.tv_nsec = (long)(CHECK_SECONDS * 1e9)};
    const bool confined = supervisor->calls >= 0;
    sigset_t blocked;
    fd_set readable;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGCHLD);
    FD_ZERO(&readable);
    FD_SET(SUPERVISOR_CONTROL, &readable);
    if (confined)
        FD_SET(supervisor->calls, &readable);
    if (pselect(int_max(SUPERVISOR_CONTROL, supervisor->calls) + 1, &readable, NULL, NULL,
                confined ? &limit : NULL, &blocked) <= 0)
        return true;
    if (confined && FD_ISSET(supervisor->calls, &readable))
        call_filter_answer(supervisor->calls, supervisor->command, supervisor->folder);
    return !FD_ISSET(SUPERVISOR_CONTROL, &readable);
}

/* Returns the command's status. We have adopted the processes that left its process group, and
 * adopt their children as each is killed. */
static int kill_all(pid_t command)
{
    int status = 0;
    kill(-command, SIGKILL);
    kill(command, SIGKILL);
    waitpid(command, &status, 0);
    while (waitpid(-command, NULL, 0) > 0) {
    }
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;)
        if (reaped == 0 && (!processes_kill_children() || wait(NULL) < 0))
            break;
    return supervisor_shell_status(status);
}

_Noreturn void supervisor_run(const Launch *launch)
{
    Supervisor supervisor = {launch, .calls = -1, .check_at = clock_now() + CHECK_SECONDS};
    Error error = {0};
    int status = STATUS_NOT_RUN;
    sigset_t blocked;
    sigfillset(&blocked);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);
    extras_adopt_orphans();
    extras_name_process(
        "supervise-pilot"); /* so that `pkill -9 spaceballs` leaves us to clean up */
    if (launch->confinement)
        confinement_leave_root();
    if ((!launch->files || enter_copy(&supervisor, &error)) && start_command(&supervisor, &error)) {
        while (!has_ended(supervisor.command) && is_within_limits(&supervisor) &&
               await_event(&supervisor)) {
        }
        status = kill_all(supervisor.command);
    } else {
        report(TROUBLE_START, &error);
    }
    if (supervisor.folder[0])
        tree_remove(supervisor.folder, &error);
    _exit(status);
}
