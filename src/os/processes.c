#include "os/processes.h"

#ifdef HAVE_PRCTL
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { PATH_SIZE = 64, STATUS_SIZE = 1024 };

/* The fields of /proc/PID/stat that we read, numbered as in proc(5). */
enum {
    FIELD_PARENT = 4,
    FIELD_CHILDREN_USER_TICKS = 16,
    FIELD_CHILDREN_SYSTEM_TICKS = 17,
    FIELD_THREADS = 20,
    FIELD_RESIDENT_PAGES = 24,
};

typedef struct {
    Wakefulness wakefulness;
    long fields[FIELD_RESIDENT_PAGES + 1];
} ProcessStatus;

/* Returns the number of the next process or thread in a folder of /proc, or 0 after the last. */
static pid_t next_number(DIR *folder)
{
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (entry->d_name[0] >= '1' && entry->d_name[0] <= '9')
            return (pid_t)strtol(entry->d_name, NULL, 10);
    return 0;
}

/* The status of a process that has gone is all zero. */
static ProcessStatus read_status(DIR *folder, pid_t number)
{
    ProcessStatus status = {0};
    char text[STATUS_SIZE];
    snprintf(text, sizeof text, "%ld/stat", (long)number);
    const int fd = openat(dirfd(folder), text, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return status;
    const ssize_t count = read(fd, text, sizeof text - 1);
    close(fd);
    text[count > 0 ? count : 0] = '\0';
    char *rest = strrchr(text, ')'); /* "PID (NAME) STATE PARENT ...", with any bytes in NAME */
    if (!rest || strlen(rest) < strlen(") S "))
        return status;
    if (rest[2] == 'R')
        status.wakefulness = PROCESS_RUNNABLE;
    else if (rest[2] == 'D')
        status.wakefulness = PROCESS_ON_DISK;
    rest += strlen(") S");
    for (int field = FIELD_PARENT; field <= FIELD_RESIDENT_PAGES; field++)
        status.fields[field] = strtol(rest, &rest, 10);
    return status;
}

static void add_wakefulness(Usage *usage, Wakefulness wakefulness)
{
    if (wakefulness > usage->wakefulness)
        usage->wakefulness = wakefulness;
}

/* A process's own status shows the state of its first thread alone. */
static void add_wakefulness_of_threads(Usage *usage, pid_t pid)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%ld/task", (long)pid);
    DIR *threads = opendir(path);
    for (pid_t thread; usage->wakefulness != PROCESS_RUNNABLE && (thread = next_number(threads));)
        add_wakefulness(usage, read_status(threads, thread).wakefulness);
    if (threads)
        closedir(threads);
}

/* The status has this too, but only in hundredths of a second. */
static double cpu_seconds_of(pid_t pid)
{
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

Usage processes_usage(pid_t leader)
{
    Usage usage = {0};
    DIR *processes = opendir("/proc");
    for (pid_t pid; (pid = next_number(processes));) {
        if (pid != leader && getsid(pid) != leader)
            continue;
        const ProcessStatus status = read_status(processes, pid);
        const long *fields = status.fields;
        add_wakefulness(&usage, status.wakefulness);
        usage.cpu_seconds +=
            (double)(fields[FIELD_CHILDREN_USER_TICKS] + fields[FIELD_CHILDREN_SYSTEM_TICKS]) /
            (double)sysconf(_SC_CLK_TCK);
        if (pid == leader)
            continue;
        usage.cpu_seconds += cpu_seconds_of(pid);
        usage.threads += fields[FIELD_THREADS];
        usage.memory_bytes += (int64_t)fields[FIELD_RESIDENT_PAGES] * sysconf(_SC_PAGESIZE);
        if (fields[FIELD_THREADS] > 1)
            add_wakefulness_of_threads(&usage, pid);
    }
    if (processes)
        closedir(processes);
    return usage;
}

bool processes_kill_children(void)
{
    bool any = false;
    DIR *processes = opendir("/proc");
    for (pid_t pid; (pid = next_number(processes));)
        if (read_status(processes, pid).fields[FIELD_PARENT] == getpid() && kill(pid, SIGKILL) == 0)
            any = true;
    if (processes)
        closedir(processes);
    return any;
}
#else
Usage processes_usage(pid_t leader)
{
    (void)leader;
    return (Usage){0};
}

bool processes_kill_children(void)
{
    return false;
}
#endif
