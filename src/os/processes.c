#include "os/processes.h"

#ifdef HAVE_PRCTL
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { PATH_SIZE = 64, STATUS_SIZE = 1024, MAX_REMEMBERED_FILES = 256, MAX_NICENESS = 19 };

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

static Wakefulness most_awake(Wakefulness a, Wakefulness b)
{
    return a > b ? a : b;
}

/* A process's own status is that of its first thread, which may sleep or have ended while others
 * run. This merges in the others'. */
static void merge_threads(ProcessStatus *status, pid_t pid)
{
    char path[PATH_SIZE];
    long *pages = &status->fields[FIELD_RESIDENT_PAGES];
    snprintf(path, sizeof path, "/proc/%ld/task", (long)pid);
    DIR *threads = opendir(path);
    for (pid_t thread;
         (status->wakefulness != PROCESS_RUNNABLE || !*pages) && (thread = next_number(threads));) {
        const ProcessStatus other = read_status(threads, thread);
        status->wakefulness = most_awake(status->wakefulness, other.wakefulness);
        *pages = *pages ? *pages : other.fields[FIELD_RESIDENT_PAGES];
    }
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
        ProcessStatus status = read_status(processes, pid);
        const long *fields = status.fields;
        if (fields[FIELD_THREADS] > 1)
            merge_threads(&status, pid);
        usage.wakefulness = most_awake(usage.wakefulness, status.wakefulness);
        usage.cpu_seconds +=
            (double)(fields[FIELD_CHILDREN_USER_TICKS] + fields[FIELD_CHILDREN_SYSTEM_TICKS]) /
            (double)sysconf(_SC_CLK_TCK);
        if (pid == leader)
            continue;
        usage.cpu_seconds += cpu_seconds_of(pid);
        usage.threads += fields[FIELD_THREADS];
        usage.memory_bytes += (int64_t)fields[FIELD_RESIDENT_PAGES] * sysconf(_SC_PAGESIZE);
    }
    if (processes)
        closedir(processes);
    return usage;
}

bool processes_exceed(pid_t leader, int most)
{
    int count = 0;
    DIR *processes = opendir("/proc");
    for (pid_t pid; count <= most && (pid = next_number(processes));)
        count += pid != leader && getsid(pid) == leader;
    if (processes)
        closedir(processes);
    return count > most;
}

void processes_lower_priority(pid_t group)
{
    setpriority(PRIO_PGRP, (id_t)group, MAX_NICENESS);
}

/* The files that have been counted, since several descriptors may lead to one. */
typedef struct {
    ino_t files[MAX_REMEMBERED_FILES];
    int count;
    int64_t bytes;
} RemovedFiles;

static void add_removed_files(RemovedFiles *removed, pid_t pid)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%ld/fd", (long)pid);
    DIR *descriptors = opendir(path);
    for (const struct dirent *entry; descriptors && (entry = readdir(descriptors));) {
        struct stat file;
        bool counts = fstatat(dirfd(descriptors), entry->d_name, &file, 0) == 0 &&
                      S_ISREG(file.st_mode) && file.st_nlink == 0;
        for (int i = 0; counts && i < removed->count; i++)
            counts = removed->files[i] != file.st_ino;
        removed->bytes += counts ? file.st_size : 0;
        if (counts && removed->count < MAX_REMEMBERED_FILES)
            removed->files[removed->count++] = file.st_ino;
    }
    if (descriptors)
        closedir(descriptors);
}

int64_t processes_removed_bytes(pid_t leader)
{
    RemovedFiles removed = {0};
    DIR *processes = opendir("/proc");
    for (pid_t pid; (pid = next_number(processes));)
        if (pid != leader && getsid(pid) == leader)
            add_removed_files(&removed, pid);
    if (processes)
        closedir(processes);
    return removed.bytes;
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

bool processes_exceed(pid_t leader, int most)
{
    (void)leader, (void)most;
    return false;
}

void processes_lower_priority(pid_t group)
{
    (void)group;
}

int64_t processes_removed_bytes(pid_t leader)
{
    (void)leader;
    return 0;
}

bool processes_kill_children(void)
{
    return false;
}
#endif
