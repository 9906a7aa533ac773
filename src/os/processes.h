/* What a tree of processes is doing, and what it has used, as Linux's /proc shows it. Where there
 * is no such thing, every tree seems to sleep and to have used nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* A tree is as awake as its most awake thread. */
typedef enum {
    PROCESS_ASLEEP,
    PROCESS_ON_DISK,  /* waiting in the kernel, usually for a disk */
    PROCESS_RUNNABLE, /* on a processor, or waiting for one */
} Wakefulness;

typedef struct {
    Wakefulness wakefulness;
    double cpu_seconds; /* those of processes that have ended included */
    long threads;
    int64_t memory_bytes; /* resident */
} Usage;

/* Sums up the processes in the session that `leader` leads. Of the leader itself, only its
 * wakefulness and the children that it has reaped count. */
Usage processes_usage(pid_t leader);

/* Returns the size of the files that have been removed, but that a process of that session still
 * has open. */
int64_t processes_removed_bytes(pid_t leader);

/* Whether that session has more than so many processes. This is quick, however many it has. */
bool processes_exceed(pid_t leader, int most);

/* Gives every process of that group the lowest priority. */
void processes_lower_priority(pid_t group);

/* Kills our children, and returns whether it found any. */
bool processes_kill_children(void);
