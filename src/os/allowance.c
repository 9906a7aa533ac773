#include "os/allowance.h"

#include <sys/resource.h>
#include <unistd.h>

enum { LOWEST_PRIORITY = 19 };

void allowance_limit(int seconds)
{
    setpriority(PRIO_PROCESS, 0, LOWEST_PRIORITY);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    alarm((unsigned)seconds);
}
