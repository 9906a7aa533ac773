#include "support/leftovers.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NAP_MICROSECONDS = 1000 };

void leftovers_adopt(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static void kill_children(void)
{
    FILE *children = fopen("/proc/thread-self/children", "r");
    if (!children) {
        perror("cannot list the processes that a test left");
        exit(EXIT_FAILURE);
    }
    for (char id[16]; fscanf(children, "%15s", id) == 1;)
        kill((pid_t)strtol(id, NULL, 10), SIGKILL);
    fclose(children);
}

void leftovers_end(void)
{
    /* It never blocks on one: a traced child ends only with its tracer, which may be adopted later.
     */
    while (waitpid(-1, NULL, WNOHANG) >= 0) {
        kill_children();
        usleep(NAP_MICROSECONDS);
    }
}
