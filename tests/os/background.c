#include "os/background.h"
#include "os/descriptor.h"
#include "os/folder.h"
#include "support/test.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static Background background;
static BackgroundResult result;

/* Adds the letter to a file, once the folder's lock is free. `!` fails. */
static bool append(void *letter, int *value, Error *error)
{
    int lock = folder_lock(".", error);
    FILE *file = fopen("letters", "a");
    *value = *(unsigned char *)letter;
    const bool written = file && fputc(*value, file) != EOF && fclose(file) == 0;
    descriptor_close(&lock);
    return (written && *value != '!') || error_set(error, "no good");
}

static void start(const char *letters)
{
    for (char letter; (letter = *letters); letters++)
        background_start(&background, (BackgroundJob){append, &letter});
}

TEST(jobs_run_in_order_on_what_they_were_given_and_hold_nothing_of_ours)
{
    int ends[2];
    char byte;
    int lock = folder_lock(".", &result.error);
    ck_assert(descriptor_pipe(ends));
    start("abcdefgh");
    close(ends[1]);
    ck_assert_int_eq(read(ends[0], &byte, 1), 0);
    ck_assert(!background_take(&background, 0, &result) && background.busy);
    descriptor_close(&lock);
    ck_assert(background_take(&background, INFINITY, &result) && result.done);
    ck_assert_int_eq(result.value, 'h');
    ck_assert_str_eq(test_read_file("letters"), "abcdefgh");
    ck_assert(!background_take(&background, INFINITY, &result));
}

TEST(an_earlier_failure_is_heard_of_and_stops_nothing)
{
    start("a!b");
    ck_assert(background_take(&background, INFINITY, &result) && !result.done);
    ck_assert_str_eq(result.error.message, "no good");
    ck_assert_str_eq(test_read_file("letters"), "a!b");
}

TEST(a_job_that_is_killed_has_failed)
{
    ck_assert_int_ge(folder_lock(".", &result.error), 0);
    start("a");
    kill((pid_t)background.process, SIGKILL);
    ck_assert(background_take(&background, INFINITY, &result) && !result.done);
    ASSERT_CONTAINS(result.error.message, "died");
}

TEST(with_no_process_to_be_had_the_job_is_done_on_the_spot)
{
    const pid_t child = fork();
    int status = 1;
    if (child == 0) {
        const bool humble =
            geteuid() != 0 || (chown(".", TEST_NOBODY, 0) == 0 && setuid(TEST_NOBODY) == 0);
        setrlimit(RLIMIT_NPROC, &(struct rlimit){0, 0});
        start("a");
        _exit(!(humble && background.process == 0 && background_take(&background, 0, &result) &&
                result.done));
    }
    ck_assert(waitpid(child, &status, 0) == child && status == 0);
    ck_assert_str_eq(test_read_file("letters"), "a");
}
