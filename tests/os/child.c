#include "os/child.h"
#include "os/file.h"
#include "support/test.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOKS = 2000, LOOK_MICROSECONDS = 10000 };

/* Starts a child, an orphan, and a grandchild in a session of its own, and lists them all. */
#define BROOD                                                             \
    "trap '' TERM HUP; echo $$ >list; sleep 100 & echo $! >>list; "       \
    "(sleep 100 & echo $! >>list); "                                      \
    "setsid sh -c 'sleep 100 & echo $$ $! >>list; mv list pids; wait' & " \
    "until [ -e pids ]; do sleep 0.01; done; "

static Child child;
static Error error;

static int living(void)
{
    int count = 0;
    char *rest = NULL;
    for (long pid = strtol(test_read_file("pids"), &rest, 10); pid; pid = strtol(rest, &rest, 10))
        count += kill((pid_t)pid, 0) == 0;
    return count;
}

static void await_brood(void)
{
    for (int look = 0; look < LOOKS && !file_exists("pids"); look++)
        usleep(LOOK_MICROSECONDS);
    ck_assert_int_eq(living(), 5);
}

TEST(the_status_is_what_a_shell_would_give)
{
    ck_assert(child_start(&child, &(Launch){"cat; exit 3"}, &error));
    ck_assert_int_eq(child_stop(&child, 60), 3);
    ck_assert(child_start(&child, &(Launch){"kill -TERM $$"}, &error));
    ck_assert_int_eq(child_stop(&child, 60), 128 + SIGTERM);
}

TEST(stopping_a_child_ends_all_that_it_started)
{
    ck_assert(child_start(&child, &(Launch){BROOD "wait"}, &error));
    await_brood();
    child_stop(&child, 0);
    ck_assert_int_eq(living(), 0);
}

TEST(a_child_that_exits_leaves_nothing_behind)
{
    ck_assert(child_start(&child, &(Launch){BROOD "exit 0"}, &error));
    ck_assert_int_eq(child_stop(&child, 60), 0);
    ck_assert_int_eq(living(), 0);
}

TEST(nothing_outlives_a_game_that_is_killed)
{
    const pid_t game = fork();
    ck_assert_int_ge(game, 0);
    if (game == 0) {
        if (child_start(&child, &(Launch){BROOD "wait"}, &error))
            pause();
        _exit(EXIT_FAILURE);
    }
    await_brood();
    kill(game, SIGKILL);
    waitpid(game, NULL, 0);
    for (int look = 0; look < LOOKS && living() > 0; look++)
        usleep(LOOK_MICROSECONDS);
    ck_assert_int_eq(living(), 0);
}

TEST(programs_are_looked_up_on_the_path)
{
    ck_assert(child_can_run("sh"));
    ck_assert(!child_can_run("no-such-program"));
}
