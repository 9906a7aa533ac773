#include "play/stopwatch.h"
#include "engine/rng.h"
#include "support/test.h"

#include <math.h>

static const TimeLimits NONE = {INFINITY, INFINITY};

static Stopwatch watch;
static double now;
static Usage usage;

/* Lets a second pass, in which the program is in this state and has this share of a processor. */
static void pass_a_second(Wakefulness wakefulness, double share)
{
    usage.wakefulness = wakefulness;
    for (int step = 0; step < 100; step++) {
        now += 0.01;
        usage.cpu_seconds += 0.01 * share;
        stopwatch_read(&watch, now);
        if (stopwatch_due(&watch, NONE) <= now + 1e-9)
            stopwatch_settle(&watch, usage, false);
    }
}

TEST(computing_and_sleeping_are_charged_and_waiting_for_a_processor_is_not)
{
    pass_a_second(PROCESS_RUNNABLE, 0.1);
    ck_assert_double_eq_tol(watch.lap.settled, 0.1, 0.002);
    pass_a_second(PROCESS_ASLEEP, 0);
    ck_assert_double_eq_tol(watch.lap.settled, 1.08, 0.002); /* the first look at a sleep is free */
    ck_assert_double_eq_tol(watch.lap_asleep, 0.98, 1e-6);
    stopwatch_start_lap(&watch, now);
    pass_a_second(PROCESS_RUNNABLE, 4); /* on four cores */
    ck_assert_double_eq_tol(watch.lap.settled, 1, 1e-6);
    ck_assert_double_eq_tol(watch.total.settled, 2.08, 0.002);
}

TEST(time_is_charged_again_after_a_process_has_taken_its_own_away)
{
    pass_a_second(PROCESS_RUNNABLE, 1);
    usage.cpu_seconds = 0;
    pass_a_second(PROCESS_RUNNABLE, 1);
    ck_assert_double_eq_tol(watch.total.settled, 2, 0.05);
}

TEST(neither_one_stray_look_nor_a_wait_for_the_disk_passes_for_sleep)
{
    pass_a_second(PROCESS_RUNNABLE, 0);
    stopwatch_read(&watch, now += 0.1);
    stopwatch_settle(&watch, (Usage){PROCESS_ASLEEP}, false);
    ck_assert_double_le(watch.lap.settled, 0.003);
    pass_a_second(PROCESS_ON_DISK, 0);
    ck_assert_double_eq(watch.lap_asleep, 0);
}

TEST(a_pause_is_left_out)
{
    stopwatch_read(&watch, 60);
    stopwatch_settle(&watch, usage, true);
    ck_assert_double_eq(watch.total.settled, 0);
    stopwatch_settle(&watch, usage, false);
    stopwatch_read(&watch, 120);
    stopwatch_settle(&watch, usage, false);
    ck_assert_double_le(watch.total.settled, 0.04);
}

TEST(however_a_program_is_held_up_it_is_charged_no_more_than_it_computed)
{
    Rng rng = {1};
    for (int answer = 0; answer < 10000; answer++) {
        const double work = rng_between(&rng, 0, 0.002);
        stopwatch_start_lap(&watch, now);
        now += work * rng_between(&rng, 1, 50);
        usage.cpu_seconds += work;
        stopwatch_read(&watch, now);
        if (stopwatch_due(&watch, NONE) <= now)
            stopwatch_settle(&watch, usage, true);
        REQUIRE(watch.total.settled <= usage.cpu_seconds + 1e-9, "answer %d", answer);
    }
    ck_assert_double_eq_tol(charge_at_most(watch.total), usage.cpu_seconds, 0.02);
}

TEST(routine_looks_can_be_skipped_but_not_those_at_a_long_answer)
{
    watch.skipped_looks = 9;
    stopwatch_read(&watch, 0.19);
    stopwatch_start_lap(&watch, 1);
    ck_assert_double_eq_tol(stopwatch_due(&watch, NONE), 1.01, 1e-9);
    stopwatch_settle(&watch, usage, true);
    ck_assert_double_eq_tol(stopwatch_due(&watch, NONE), 1.02, 1e-9);
}
