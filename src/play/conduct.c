#include "play/conduct.h"

#include <stddef.h>

const char *const FORFEIT_NAMES[] = {"none", "start", "exit", "time", "budget", "output", NULL};

const char CONDUCT_SURPLUS_WARNING[] =
    "wrote surplus lines, which are taken as its next answers; expected one answer for each `go`, "
    "and logs on standard error";

void thinking_add(Thinking *sum, Thinking more)
{
    sum->answers += more.answers;
    sum->total += more.total;
    if (more.longest > sum->longest)
        sum->longest = more.longest;
}

double thinking_mean_ms(const Thinking *thinking)
{
    return (double)thinking->total / 1000 / (double)thinking->answers;
}
