#include "os/extras.h"

#include "text/util.h"

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    SMALLEST_PIPE_BYTES = 4096,
    MAX_DESCRIPTORS = 4096, /* the system's own limit may be a billion */
};

#ifdef HAVE_PRCTL
#include <sys/prctl.h>

void extras_adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static pid_t parent_of(const char *pid)
{
    char text[512];
    snprintf(text, sizeof text, "/proc/%s/stat", pid);
    const int fd = open(text, O_RDONLY);
    if (fd < 0)
        return 0;
    const ssize_t count = read(fd, text, sizeof text - 1);
    close(fd);
    text[count > 0 ? count : 0] = '\0';
    const char *name_end = strrchr(text, ')'); /* "PID (NAME) STATE PARENT ..." */
    return name_end && strlen(name_end) > 4 ? (pid_t)strtol(name_end + 4, NULL, 10) : 0;
}

bool extras_kill_children(void)
{
    bool any = false;
    DIR *processes = opendir("/proc");
    if (!processes)
        return false;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        const pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && parent_of(entry->d_name) == getpid() && kill(pid, SIGKILL) == 0)
            any = true;
    }
    closedir(processes);
    return any;
}

void extras_end_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}
#else
void extras_adopt_orphans(void)
{
}

bool extras_kill_children(void)
{
    return false;
}

void extras_end_with_parent(void)
{
}
#endif

int extras_processors(void)
{
#ifdef HAVE_SCHED_GETAFFINITY
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return int_max(1, (int)sysconf(_SC_NPROCESSORS_ONLN));
}

int extras_pipe_size(int fd)
{
#ifdef HAVE_PIPE_SIZE
    return int_max(fcntl(fd, F_GETPIPE_SZ), SMALLEST_PIPE_BYTES);
#else
    (void)fd;
    return SMALLEST_PIPE_BYTES;
#endif
}

void extras_grow_pipe(int fd, int bytes)
{
#ifdef HAVE_PIPE_SIZE
    fcntl(fd, F_SETPIPE_SZ, bytes);
#else
    (void)fd, (void)bytes;
#endif
}

void extras_close_from(int first)
{
#ifdef HAVE_CLOSEFROM
    closefrom(first);
#else
    for (int fd = first; fd < MAX_DESCRIPTORS; fd++)
        close(fd);
#endif
}

bool extras_peer_account(int fd, uid_t *account)
{
#if defined HAVE_GETPEEREID
    gid_t group;
    return getpeereid(fd, account, &group) == 0;
#elif defined HAVE_SO_PEERCRED
    struct ucred peer = {0};
    socklen_t size = sizeof peer;
    const bool known = getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0;
    *account = peer.uid;
    return known;
#else
    (void)fd, (void)account;
    return false;
#endif
}
