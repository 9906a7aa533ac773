#include "support/network.h"

#include "support/program.h"
#include "support/test.h"

#include <sched.h>
#include <stdio.h>
#include <unistd.h>

enum { TEXT_SIZE = 64 };

static bool isolate_without_privilege(void)
{
    char map[TEXT_SIZE];
    snprintf(map, sizeof map, "%u %u 1\n", geteuid(), geteuid());
    if (unshare(CLONE_NEWUSER | CLONE_NEWNET) != 0)
        return false;
    FILE *file = fopen("/proc/self/uid_map", "w");
    if (!file)
        return false;
    fputs(map, file);
    return fclose(file) == 0;
}

void network_isolate(void)
{
    if (unshare(CLONE_NEWNET) != 0 && (geteuid() == 0 || !isolate_without_privilege()))
        SKIP("this machine gives no network namespace");
}

const char *network_listing(const char *table)
{
    char command[TEXT_SIZE];
    snprintf(command, sizeof command, "cat /proc/net/%s", table);
    return program_shell(command).out;
}
