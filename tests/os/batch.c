#include "os/batch.h"
#include "os/file.h"
#include "os/signals.h"
#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { JOBS = 200, TROUBLE_AT = 37 };

typedef enum { TROUBLE_NONE, TROUBLE_ERROR, TROUBLE_DEATH, TROUBLE_INTERRUPT } Trouble;

static Trouble trouble;
static long collected;
static Error failure;

static bool square(const void *context, long index, void *result, Error *error)
{
    (void)context;
    if (index == 0)
        usleep(20000); /* so that later jobs finish first */
    if (index == TROUBLE_AT && trouble == TROUBLE_DEATH)
        raise(SIGKILL);
    *(long *)result = index * index;
    return index < TROUBLE_AT || trouble != TROUBLE_ERROR || error_set(error, "job %ld", index);
}

static bool collect(void *context, long index, const void *result, Error *error)
{
    (void)context, (void)error;
    REQUIRE(index == collected && *(const long *)result == index * index, "job %ld", index);
    if (++collected == TROUBLE_AT && trouble == TROUBLE_INTERRUPT)
        raise(SIGINT);
    return true;
}

static bool run(int workers, Trouble planned)
{
    trouble = planned;
    collected = 0;
    return batch_run(&(Batch){JOBS, workers, sizeof(long), NULL, square, collect}, &failure);
}

TEST(results_come_in_order_from_any_number_of_workers)
{
    for (int workers = 1; workers < 10; workers += 2) {
        ck_assert(run(workers, TROUBLE_NONE));
        ck_assert_int_eq(collected, JOBS);
    }
}

TEST(the_first_failure_in_order_is_the_one_reported)
{
    for (int workers = 1; workers <= 4; workers++) {
        ck_assert(!run(workers, TROUBLE_ERROR));
        ck_assert_str_eq(failure.message, "job 37");
        ck_assert_int_eq(collected, TROUBLE_AT);
    }
}

TEST(a_dead_worker_is_a_failure)
{
    ck_assert(!run(3, TROUBLE_DEATH));
    ASSERT_CONTAINS(failure.message, "died");
}

static JobKind every_third(const void *context, long index)
{
    (void)context;
    return (JobKind)(index % 3);
}

/* A serial job fails if the one before it has not finished, and a skipped one fails always. */
static bool take_turn(const void *context, long index, void *result, Error *error)
{
    char before[32], own[32];
    (void)result;
    snprintf(before, sizeof before, "%ld", index - 3);
    snprintf(own, sizeof own, "%ld", index);
    const JobKind kind = every_third(context, index);
    return kind == JOB_PARALLEL ||
           (kind == JOB_SERIAL && (index < 3 || file_exists(before)) && usleep(200) == 0 &&
            file_claim(own)) ||
           error_set(error, "job %ld", index);
}

static bool count(void *context, long index, const void *result, Error *error)
{
    (void)context, (void)index, (void)result, (void)error;
    return ++collected;
}

TEST(serial_jobs_take_turns_and_skipped_ones_are_never_run)
{
    REQUIRE(batch_run(&(Batch){300, 4, 0, NULL, take_turn, count, every_third}, &failure), "%s",
            failure.message);
    ck_assert_int_eq(collected, 200);
}

static bool wait_for_signal(const void *context, long index, void *result, Error *error)
{
    (void)context, (void)index, (void)result, (void)error;
    while (!signals_ending())
        usleep(1000);
    return true;
}

#ifdef HAVE_SCHED_GETAFFINITY
static bool count_processors(const void *context, long index, void *result, Error *error)
{
    (void)context, (void)index, (void)error;
    *(int *)result = batch_processors();
    return true;
}

static JobKind every_third_is_serial(const void *context, long index)
{
    (void)context;
    return index % 3 == 0 ? JOB_SERIAL : JOB_PARALLEL;
}

static bool check_processors(void *context, long index, const void *result, Error *error)
{
    const bool serial = every_third_is_serial(context, index) == JOB_SERIAL;
    (void)error;
    ck_assert_int_eq(*(const int *)result, serial ? batch_processors() : 1);
    return true;
}

TEST(on_a_full_machine_only_a_serial_job_spreads_over_the_processors)
{
    ck_assert(batch_run(&(Batch){JOBS, batch_processors(), sizeof(int), NULL, count_processors,
                                 check_processors, every_third_is_serial},
                        &failure));
}
#endif

TEST(workers_that_are_stopped_as_they_start_do_stop)
{
    signals_catch_endings();
    raise(SIGINT);
    for (int i = 0; i < 200; i++)
        ck_assert(batch_run(&(Batch){JOBS, 4, 0, NULL, wait_for_signal, count}, &failure));
    ck_assert_int_eq(collected, 0);
}

TEST(an_interrupt_keeps_the_results_so_far)
{
    signals_catch_endings();
    ck_assert(run(3, TROUBLE_INTERRUPT));
    ck_assert_int_eq(collected, TROUBLE_AT);
}
