#include "store/progress.h"
#include "os/date.h"
#include "store/sample.h"
#include "support/program.h"
#include "support/test.h"

#include <sys/wait.h>
#include <unistd.h>

#define PATH "state/spaceballs/progress"

static PlayerProgress progress, other;
static Error error;

static void fly(int date, bool on_the_day)
{
    MUST(progress_add_day(&progress, (DailyResult){date, 3000, MEDAL_GOLD, on_the_day}, &error));
}

TEST(stars_and_times_only_ever_improve)
{
    MUST(progress_add_stars(&progress, "tag", 3, &error) &&
         progress_store(&progress, sample_paths(), &error));
    fly(20261226, true);
    MUST(progress_add_stars(&other, "tag", 5, &error) &&
         progress_add_day(&other, (DailyResult){20261226, 4000, MEDAL_SILVER}, &error) &&
         progress_store(&progress, sample_paths(), &error) &&
         progress_store(&other, sample_paths(), &error));
    ck_assert_str_eq(
        test_read_file(PATH),
        "spaceballs-progress 1\nmission tag on on on\ndaily 20261226 3000 gold on\nend\n");
}

TEST(games_that_finish_at_once_lose_nothing)
{
    enum { GAMES_AT_ONCE = 12 };
    for (int i = 0; i < GAMES_AT_ONCE; i++) {
        if (fork() == 0) {
            fly(20260101 + i, true);
            _exit(!progress_store(&progress, sample_paths(), &error));
        }
    }
    for (int status = 0; wait(&status) > 0;)
        ck_assert_int_eq(status, 0);
    MUST(progress_load(&progress, sample_paths(), &error));
    ck_assert_int_eq(progress_longest_streak(&progress), GAMES_AT_ONCE);
}

TEST(a_damaged_or_newer_file_is_named_and_left_alone)
{
    static const char *const texts[] = {"spaceballs-progress 2\nend\n",
                                        "spaceballs-progress 1\nmission tag on",
                                        "spaceballs-progress 1\ndaily 20270229 9 gold on\nend\n"};
    MUST(progress_store(&progress, sample_paths(), &error));
    for (int i = 0; i < COUNT_OF(texts); i++) {
        test_write_file(PATH, texts[i]);
        ck_assert(!progress_store(&progress, sample_paths(), &error));
        ASSERT_CONTAINS(error.message, PATH ":");
        ck_assert_str_eq(test_read_file(PATH), texts[i]);
        ck_assert_int_eq(program_run("campaign --json").status, 1);
    }
}

TEST(a_full_disk_leaves_the_file_whole_and_the_next_write_makes_up_for_it)
{
    MUST(progress_add_stars(&progress, "tag", 1, &error) &&
         progress_store(&progress, sample_paths(), &error));
    fly(20261226, true);
    sample_limit_files(10);
    const bool stored = progress_store(&progress, sample_paths(), &error);
    sample_limit_files(0);
    MUST(!stored && progress_load(&other, sample_paths(), &error));
    ck_assert(progress_stars(&other, "tag") == 1 && other.day_count == 0);
    MUST(progress_store(&progress, sample_paths(), &error) &&
         progress_load(&other, sample_paths(), &error));
    ck_assert_int_eq(other.day_count, 1);
}

TEST(a_streak_runs_through_a_leap_day_and_lasts_until_a_day_is_missed)
{
    fly(20280227, false);
    fly(20280228, true);
    fly(20280301, true);
    ck_assert_int_eq(progress_streak(&progress, 20280301), 1);
    fly(20280229, true);
    ck_assert_int_eq(progress_streak(&progress, 20280301), 3);
    ck_assert_int_eq(progress_streak(&progress, 20280302), 3);
    ck_assert_int_eq(progress_streak(&progress, 20280303), 0);
    ck_assert_int_eq(progress_longest_streak(&progress), 3);
}

TEST(a_run_under_a_wrong_clock_does_the_streak_no_harm)
{
    fly(20261225, true);
    fly(20991231, true);
    fly(DATE_FIRST, true);
    fly(20261226, true);
    ck_assert_int_eq(progress_streak(&progress, 20261226), 2);
}

TEST(the_first_version_opens)
{
    const char *text = test_read_file(FIXTURES "v1.progress");
    MUST(progress_read(&progress, (Source){"v1", text, strlen(text)}, &error));
    ck_assert_str_eq(stars_text(progress_stars(&progress, "full-stop")), "★·★");
    ck_assert_int_eq(progress_day(&progress, 20261226)->ticks, 2817);
    ck_assert_int_eq(progress_streak(&progress, 20261226), 2);
}
