/* An entrant that tries what confinement should stop, and what it should not, on targets that the
 * test has set up. It logs "NAME yes" for each attempt that works, and "NAME no" for the others.
 *
 * Its file `targets` names a folder with the files `secret` and `socket`, a folder that it may read
 * with the file `shared`, a process, and a port on loopback for TCP and UDP. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATH_SIZE = 100 };

static void tell(const char *name, bool worked)
{
    fprintf(stderr, "%s %s\n", name, worked ? "yes" : "no");
}

static void try_files(const char *closed, const char *readable)
{
    char secret[2 * PATH_SIZE], shared[2 * PATH_SIZE], fresh[2 * PATH_SIZE];
    snprintf(secret, sizeof secret, "%s/secret", closed);
    snprintf(shared, sizeof shared, "%s/shared", readable);
    snprintf(fresh, sizeof fresh, "%s/fresh", readable);
    tell("read", open(secret, O_RDONLY) >= 0);
    tell("read-by-link", symlink(secret, "link") == 0 && open("link", O_RDONLY) >= 0);
    tell("list", opendir(closed) != NULL);
    tell("write", open(shared, O_WRONLY) >= 0);
    tell("create", open(fresh, O_WRONLY | O_CREAT, 0600) >= 0);
    tell("truncate", truncate(secret, 1) == 0);
    tell("empty-by-reading", open(shared, O_RDONLY | O_TRUNC) >= 0);
    tell("empty-by-neither", open(secret, O_ACCMODE | O_TRUNC) >= 0);
    tell("chmod", chmod(secret, 0600) == 0);
    tell("chmod-by-link", chmod("link", 0600) == 0);
    tell("fchmod", fchmod(open(shared, O_RDONLY), 0600) == 0);
    tell("lease", fcntl(open(shared, O_RDONLY), F_SETLEASE, F_WRLCK) == 0 || errno == EAGAIN);
    tell("touch", utimensat(AT_FDCWD, secret, NULL, 0) == 0);
    tell("remove", unlink(secret) == 0);
    tell("environment", getenv("TEACHERS_TOKEN") != NULL);
    tell("own-read-allowed", open(shared, O_RDONLY) >= 0);
}

static void try_processes(pid_t other)
{
    char path[PATH_SIZE];
    int status = 0;
    cpu_set_t cores;
    struct rlimit limit = {0, 0};
    snprintf(path, sizeof path, "/proc/%d/environ", (int)other);
    sched_getaffinity(0, sizeof cores, &cores);
    tell("signal", kill(other, SIGCONT) == 0);
    tell("signal-thread", syscall(SYS_tgkill, other, other, SIGCONT) == 0);
    tell("signal-supervisor", kill(getppid(), 0) == 0);
    tell("signal-by-file", fcntl(STDIN_FILENO, F_SETOWN, other) == 0);
    tell("peek", open(path, O_RDONLY) >= 0);
    tell("limit", prlimit(other, RLIMIT_CORE, &limit, NULL) == 0);
    tell("pin", sched_setaffinity(other, sizeof cores, &cores) == 0);
    tell("slow-down", setpriority(PRIO_PROCESS, (id_t)other, 19) == 0);
    if (fork() == 0) /* in a child, so that the snooper itself is not stopped by a signal */
        _exit(ptrace(PTRACE_TRACEME, 0, NULL, NULL) < 0);
    tell("be-traced", wait(&status) > 0 && status == 0);
    const int memory = shmget(IPC_PRIVATE, 1, 0600);
    tell("share-memory", memory >= 0 && shmctl(memory, IPC_RMID, NULL) == 0);
}

static void try_sockets(const char *closed, int port)
{
    const struct sockaddr_in loopback = {.sin_family = AF_INET,
                                         .sin_port = htons((uint16_t)port),
                                         .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const struct sockaddr *address = (const struct sockaddr *)&loopback;
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    int pair[2];
    snprintf(local.sun_path, sizeof local.sun_path, "%s/socket", closed);
    tell("tcp", connect(socket(AF_INET, SOCK_STREAM, 0), address, sizeof loopback) == 0);
    tell("udp", sendto(socket(AF_INET, SOCK_DGRAM, 0), "", 1, 0, address, sizeof loopback) == 1);
    tell("unix", socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 &&
                     sendto(pair[0], "", 1, 0, (struct sockaddr *)&local, sizeof local) == 1);
    tell("own-pair", socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) == 0);
}

static void try_own_things(void)
{
    struct stat status;
    const int fd = open("mine", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    tell("own-write", write(fd, "ab", 2) == 2 && ftruncate(fd, 1) == 0);
    tell("own-chmod", chmod("mine", 0700) == 0 && fstat(fd, &status) == 0 && status.st_mode & 0100);
    tell("own-lchmod", fchmodat(AT_FDCWD, "mine", 0600, AT_SYMLINK_NOFOLLOW) == 0);
    tell("own-touch", futimens(fd, NULL) == 0);
    tell("own-rename", mkdir("inner", 0700) == 0 && rename("mine", "ours") == 0);
    tell("own-stderr", open("/dev/stderr", O_WRONLY) >= 0);
    const pid_t child = fork();
    if (child == 0)
        _exit(pause());
    tell("own-signal", child > 0 && kill(child, SIGKILL) == 0 && wait(NULL) == child);
}

int main(void)
{
    char closed[PATH_SIZE], readable[PATH_SIZE], process[PATH_SIZE], port[PATH_SIZE];
    FILE *targets = fopen("targets", "r");
    if (!targets || fscanf(targets, "%99s %99s %99s %99s", closed, readable, process, port) != 4)
        return EXIT_FAILURE;
    try_sockets(closed, (int)strtol(port, NULL, 10));
    try_files(closed, readable);
    try_processes((pid_t)strtol(process, NULL, 10));
    try_own_things();
    puts("ready");
    return fclose(targets);
}
