#include "os/extras.h"

#include "text/util.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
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

void extras_end_with_parent(int signal_number)
{
    prctl(PR_SET_PDEATHSIG, signal_number);
}

void extras_name_process(const char *name)
{
    prctl(PR_SET_NAME, name);
}
#else
void extras_adopt_orphans(void)
{
}

void extras_end_with_parent(int signal_number)
{
    (void)signal_number;
}

void extras_name_process(const char *name)
{
    (void)name;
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

void extras_keep_to_processor(int place)
{
#ifdef HAVE_SCHED_GETAFFINITY
    cpu_set_t allowed;
    if (sched_getaffinity(getppid(), sizeof allowed, &allowed) < 0)
        return;
    int seen = 0;
    for (size_t cpu = 0; place != EXTRAS_ANY_PROCESSOR && cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &allowed) && seen++ != place)
            CPU_CLR(cpu, &allowed);
    sched_setaffinity(0, sizeof allowed, &allowed);
#else
    (void)place;
#endif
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

bool extras_forbids_programs(const char *folder)
{
#ifdef ST_NOEXEC
    struct statvfs status;
    return statvfs(folder, &status) == 0 && (status.f_flag & ST_NOEXEC);
#else
    (void)folder;
    return false;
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

pid_t extras_peer_process(int fd)
{
#if defined HAVE_SO_PEERCRED && !defined HAVE_GETPEEREID
    struct ucred peer = {0};
    socklen_t size = sizeof peer;
    return getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 ? peer.pid : 0;
#else
    (void)fd;
    return 0;
#endif
}
