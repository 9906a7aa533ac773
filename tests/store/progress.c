#include "store/progress.h"
#include "os/date.h"
#include "os/folder.h"
#include "store/sample.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATH "state/spaceballs/progress"

enum { HOUR = 60, NOON = 12 * HOUR, DAY = 24 * HOUR };

static PlayerProgress progress, other;
static Error error;

static void fly(int date, bool on_the_day)
{
    MUST(progress_add_day(&progress, (DailyResult){date, 3000, MEDAL_GOLD, on_the_day, NOON, NOON},
                          &error));
}

TEST(an_own_missions_stars_follow_what_it_says_and_not_how_it_is_typed)
{
    static const char *const texts[] = {"game duel\ngoal fuel at least 2\n",
                                        "# Mine.\r\ngame   duel\r\n\r\ngoal fuel at least 2",
                                        "game duel\ngoal fuel at least 1\n"};
    char names[COUNT_OF(texts)][SCHEMA_TEXT_SIZE];
    for (int i = 0; i < COUNT_OF(texts); i++)
        progress_name_own_mission((Source){i ? "b" : "a", texts[i], strlen(texts[i])}, names[i]);
    ck_assert_str_eq(names[0], "own-10deae3ce912d34b"); /* players' files hold such names */
    ck_assert_str_eq(names[0], names[1]);
    ck_assert_str_ne(names[0], names[2]);
}

TEST(own_missions_make_room_among_themselves_and_count_for_no_total)
{
    MUST(progress_add_stars(&progress, "lift-off", 1, &error));
    for (int i = 0; i < PROGRESS_MAX_OWN_MISSIONS; i++) {
        char name[SCHEMA_TEXT_SIZE];
        utf8_format(name, sizeof name, "own-%d", i);
        MUST(progress_add_stars(&progress, name, 7, &error));
    }
    MUST(progress_store(&progress, sample_paths(), &error) &&
         progress_add_stars(&progress, "own-new", 3, &error) &&
         progress_store(&progress, sample_paths(), &error) &&
         progress_load(&other, sample_paths(), &error));
    ck_assert_uint_eq(progress_stars(&other, "own-new"), 3);
    ck_assert_uint_eq(progress_stars(&other, "own-0"), 0);
    ck_assert_uint_eq(progress_stars(&other, "own-1"), 7);
    ck_assert_int_eq(progress_all_stars(&other), 1);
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
    ck_assert_str_eq(test_read_file(PATH),
                     "spaceballs-progress 4\nmission tag on on on\n"
                     "daily 20261226 3000 gold on 720 720 nine-fuel 0 off\nend\n");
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

static void write_progress_file(const char *text)
{
    MUST(folder_make("state/spaceballs", &error));
    test_write_file(PATH, text);
}

TEST(a_newer_file_is_named_and_left_alone)
{
    static const char *const texts[] = {"spaceballs-progress 5\nend\n",
                                        "spaceballs-progress 5 more\nmission tag on on on\nnew"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        write_progress_file(texts[i]);
        ck_assert(!progress_store(&progress, sample_paths(), &error));
        ASSERT_CONTAINS(error.message, PATH ":1");
        ck_assert_int_eq(program_run("campaign --json").status, 1);
        ck_assert_str_eq(test_read_file(PATH), texts[i]);
        ck_assert_str_eq(program_shell("ls -A state/spaceballs").out, "progress\n");
    }
}

TEST(a_file_cut_anywhere_keeps_its_whole_lines_and_is_set_aside)
{
    static const char whole[] = "spaceballs-progress 2\nmission tag on off on\n"
                                "daily 20261225 3544 silver on 5 9\nend";
    for (int size = 0; size < (int)strlen(whole); size++) {
        char text[sizeof whole];
        char copy[FILE_PATH_SIZE];
        snprintf(text, sizeof text, "%.*s", size, whole);
        snprintf(copy, sizeof copy, PATH ".damaged-%d", size + 1);
        write_progress_file(text);
        progress.mission_count = progress.day_count = other.mission_count = other.day_count = 0;
        fly(20261226, true);
        MUST(progress_store(&progress, sample_paths(), &error));
        ASSERT_CONTAINS(error.message, strrchr(copy, '/') + 1);
        ck_assert_str_eq(test_read_file(copy), text);
        MUST(progress_load(&other, sample_paths(), &error));
        ck_assert_str_eq(other.damage.message, "");
        ck_assert_uint_eq(progress_stars(&other, "tag"), strstr(text, "off on") ? 5 : 0);
        ck_assert_int_eq(other.day_count, strstr(text, "5 9") ? 2 : 1);
    }
}

TEST(lines_after_the_damage_are_kept_and_reading_changes_nothing)
{
    write_progress_file("a title\ndaily 20270229 9 gold on\nend\n");
    program_shell("cd state/spaceballs; head -c 40000 /dev/zero >>progress;"
                  "echo 'mission lift-off on on off' >>progress; cp progress ../../before");
    ASSERT_CONTAINS(program_run("daily --json").err, "showing the readable lines");
    ASSERT_CONTAINS(program_run("campaign lift-off --json").out, "\"stars\":2");
    ck_assert_str_eq(program_shell("cmp before " PATH " && ls -A state/spaceballs").out,
                     "progress\n");
    MUST(progress_store(&progress, sample_paths(), &error));
    ck_assert_str_eq(test_read_file(PATH),
                     "spaceballs-progress 4\nmission lift-off on on off\nend\n");
    ck_assert_int_eq(program_shell("cmp before " PATH ".damaged-1").status, 0);
}

TEST(a_repair_that_fails_leaves_the_damaged_file_and_no_copy)
{
    write_progress_file("cut");
    sample_limit_files(10);
    const bool stored = progress_store(&progress, sample_paths(), &error);
    sample_limit_files(0);
    ck_assert(!stored);
    ck_assert_str_eq(program_shell("ls -A state/spaceballs; cat " PATH).out, "progress\ncut");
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

/* `time` is in minutes after 00:00 UTC on Monday 2 November 2026. Returns the streak then. */
static int finish_at(int time)
{
    const int date = date_add(20261102, time / DAY);
    const DailyResult run = {date, 3000, MEDAL_GOLD, true, time % DAY, time % DAY};
    MUST(progress_add_day(&progress, run, &error));
    return progress_streak_at(&progress, date, time % DAY);
}

TEST(monday_afternoon_and_tuesday_evening_in_los_angeles_are_two_days)
{
    ck_assert_int_eq(finish_at((15 + 8) * HOUR), 1);
    ck_assert_int_eq(progress_streak_at(&progress, 20261104, 0), 1);
    ck_assert_int_eq(finish_at(DAY + (17 + 8) * HOUR), 2);
    ck_assert_int_eq(finish_at(2 * DAY + (15 + 8) * HOUR), 3);
}

TEST(a_run_on_each_local_day_keeps_the_streak_in_any_zone)
{
    Rng rng = {1};
    for (int offset = -12 * HOUR; offset <= 14 * HOUR; offset += 15) {
        progress.day_count = 0;
        for (int day = 1; day <= 20; day++) {
            const int streak = finish_at(day * DAY + rng_below(&rng, DAY) - offset);
            /* The first and last runs may be so close to a midnight as to count for one less. */
            REQUIRE(streak == day || streak == day - 1, "%d on day %d at %d", streak, day, offset);
        }
    }
}

TEST(a_skipped_day_ends_the_streak_and_a_second_run_adds_nothing)
{
    for (int time = 0; time < DAY; time += 50) {
        progress.day_count = 0;
        finish_at(time);
        ck_assert_int_eq(finish_at(DAY + time), 2);
        ck_assert_int_eq(finish_at(3 * DAY + time), 1);
        ck_assert_int_eq(finish_at(int_min(3 * DAY + time + NOON, 4 * DAY - 1)), 1);
    }
}

TEST(a_late_run_improves_the_time_and_leaves_the_streak_alone)
{
    fly(20261226, true);
    MUST(progress_store(&progress, sample_paths(), &error) &&
         progress_add_day(&other, (DailyResult){20261226, 2000, MEDAL_ACE, false, 1439, 1439},
                          &error) &&
         progress_store(&other, sample_paths(), &error) &&
         progress_add_day(&other, (DailyResult){20261226, 1900, MEDAL_ACE, false}, &error) &&
         progress_store(&other, sample_paths(), &error));
    ASSERT_CONTAINS(test_read_file(PATH), "daily 20261226 1900 ace on 720 720 nine-fuel 0 off\n");
}

TEST(the_finds_of_two_games_are_merged_by_name)
{
    MUST(progress_add_find(&progress, CATALOG_UPGRADES, "a b", &error) &&
         progress_add_find(&other, CATALOG_UPGRADES, "A B", &error) &&
         progress_add_find(&other, CATALOG_SECTORS, "a b", &error) &&
         progress_store(&progress, sample_paths(), &error) &&
         progress_store(&other, sample_paths(), &error));
    ck_assert_str_eq(test_read_file(PATH),
                     "spaceballs-progress 4\nfound upgrades A%20B\nfound sectors a%20b\nend\n");
}

TEST(the_third_version_opens)
{
    const char *text = test_read_file(FIXTURES "v3.progress");
    MUST(progress_read(&progress, (Source){"v3", text, strlen(text)}, &error));
    ck_assert_str_eq(progress.damage.message, "");
    ck_assert(progress.find_count == 6 && progress_has_found(&progress, CATALOG_LEVELS, "level 2"));
}

TEST(the_fourth_version_keeps_two_kinds_of_one_date_apart)
{
    const char *text = test_read_file(FIXTURES "v4.progress");
    MUST(progress_read(&progress, (Source){"v4", text, strlen(text)}, &error));
    ck_assert_str_eq(progress.damage.message, "");
    ck_assert_int_eq(progress_day(&progress, daily_on(20270106))->spent, 5);
    ck_assert_int_eq(progress_day(&progress, (DailyId){20270106, DAILY_NINE_FUEL})->ticks, 3544);
    ck_assert(progress_day(&progress, daily_on(20270107))->assisted);
    ck_assert_int_eq(progress_streak(&progress, 20270107), 3);
}

TEST(fewer_throws_beat_a_quicker_run)
{
    const DailyResult quick = {20270106, 900, MEDAL_SILVER, .kind = DAILY_GOLF, .spent = 7};
    const DailyResult slow = {20270106, 1500, MEDAL_GOLD, .kind = DAILY_GOLF, .spent = 5};
    MUST(progress_add_day(&progress, quick, &error) && progress_add_day(&progress, slow, &error) &&
         progress_add_day(&progress, quick, &error));
    const DailyResult *best = progress_day(&progress, daily_on(20270106));
    ck_assert(best->spent == 5 && best->ticks == 1500 && best->medal == MEDAL_GOLD);
}

TEST(the_second_version_opens)
{
    const char *text = test_read_file(FIXTURES "v2.progress");
    MUST(progress_read(&progress, (Source){"v2", text, strlen(text)}, &error));
    ck_assert_str_eq(progress.damage.message, "");
    ck_assert_int_eq(progress_streak(&progress, 20261227), 3);
}

TEST(the_first_version_opens)
{
    const char *text = test_read_file(FIXTURES "v1.progress");
    MUST(progress_read(&progress, (Source){"v1", text, strlen(text)}, &error));
    ck_assert_str_eq(progress.damage.message, "");
    ck_assert_str_eq(stars_text(progress_stars(&progress, "full-stop")), "★☆★");
    ck_assert_int_eq(progress_day(&progress, daily_on(20261226))->ticks, 2817);
    ck_assert_int_eq(progress_streak(&progress, 20261226), 2);
}
