#include "support/leftovers.h"

#include "support/program.h"
#include "support/test.h"

#include <stdlib.h>

TEST(a_process_that_left_the_session_is_ended_with_its_own_children)
{
    leftovers_adopt();
    program_shell("mkfifo ids; setsid sh -c 'sleep 600 & echo $$ $! >ids; wait' >/dev/null 2>&1 &");
    char *rest = NULL;
    const pid_t shell = (pid_t)strtol(program_shell("cat ids").out, &rest, 10);
    const pid_t sleeper = (pid_t)strtol(rest, NULL, 10);
    ck_assert(program_state(shell) && program_state(sleeper));
    leftovers_end();
    ck_assert(!program_state(shell) && !program_state(sleeper));
}
