#include "store/result_store.h"
#include "os/clock.h"
#include "os/date.h"
#include "os/folder.h"
#include "store/sample.h"
#include "support/program.h"
#include "support/test.h"

#include <stdlib.h>

#define FOLDER "state/spaceballs"

static ResultStore store;
static PlayerProgress stored;
static Buffer warnings;
static Error error;

static void collect_warning(void *context, const Error *warning)
{
    buffer_printf(context, "%s\n", warning->message);
}

static void open_store(const Paths *paths)
{
    buffer_clear(&warnings);
    result_store_init(&store, paths, collect_warning, &warnings);
}

static void add_game(int score)
{
    Session session = sample_scored(score);
    result_store_add_game(&store, &session);
    session_close(&session);
}

/* Runs the loop until no job is left running. */
static void await_jobs(double now)
{
    result_store_advance(&store, now);
    while (store.writers[RESULTS_PROGRESS].background.busy ||
           store.writers[RESULTS_SCORES].background.busy) {
        PollSet polls = poll_set_new();
        result_store_add_polls(&store, &polls);
        poll_set_wait(&polls);
        result_store_advance(&store, now);
    }
}

static int count_and_free(Scores *scores)
{
    ck_assert_ptr_nonnull(scores);
    const int count = scores->score_count;
    free(scores);
    return count;
}

static void win_everything_on_a_full_disk(void)
{
    Session session = sample_scored(70);
    open_store(sample_paths());
    sample_limit_files(1);
    result_store_add_stars(&store, "tag", 3);
    result_store_add_day(&store, (DailyResult){date_today(), 3000, MEDAL_GOLD, true});
    result_store_add_game(&store, &session);
    result_store_add_game(&store, &session);
    await_jobs(0);
    sample_limit_files(0);
    session_close(&session);
    ASSERT_CONTAINS(buffer_text(&warnings), "could not store your stars and daily result: ");
    ASSERT_CONTAINS(buffer_text(&warnings), "could not store the scores of 2 games: ");
    ck_assert_int_eq(count_and_free(result_store_scores(&store)), 2);
}

static void require_everything_stored(void)
{
    MUST(progress_load(&stored, sample_paths(), &error));
    ck_assert(progress_stars(&stored, "tag") == 3 && stored.day_count == 1);
    ck_assert_int_eq(count_and_free(scores_load(sample_paths(), &error)), 2);
    ASSERT_CONTAINS(buffer_text(&warnings), "stored the scores of 2 games after all");
}

TEST(results_that_met_a_full_disk_are_stored_by_a_later_try)
{
    PollSet polls = poll_set_new();
    win_everything_on_a_full_disk();
    result_store_add_polls(&store, &polls);
    ck_assert(polls.deadline > 0 && polls.deadline < 60);
    await_jobs(polls.deadline);
    require_everything_stored();
    ck_assert_int_eq(store.rank, 2);
}

TEST(results_that_met_a_full_disk_are_stored_on_closing)
{
    win_everything_on_a_full_disk();
    result_store_close(&store);
    require_everything_stored();
}

TEST(closing_on_a_full_disk_says_what_is_lost)
{
    win_everything_on_a_full_disk();
    sample_limit_files(1);
    result_store_close(&store);
    sample_limit_files(0);
    ASSERT_CONTAINS(buffer_text(&warnings), "lost your stars and daily result: ");
    ASSERT_CONTAINS(buffer_text(&warnings), "lost the scores of 2 games: ");
}

TEST(a_game_counts_once_however_many_jobs_write_it)
{
    int lock = folder_lock(FOLDER, &error);
    open_store(sample_paths());
    for (int score = 1; score <= 3; score++)
        add_game(score);
    ck_assert_int_eq(count_and_free(result_store_scores(&store)), 3);
    folder_unlock(FOLDER, &lock);
    for (const double start = clock_now(); count_and_free(scores_load(sample_paths(), &error)) < 3;)
        REQUIRE(program_keep_waiting(start), "the scores were not stored");
    ck_assert_int_eq(count_and_free(result_store_scores(&store)), 3);
    await_jobs(0);
    ck_assert_int_eq(store.rank, 1);
    add_game(0);
    ck_assert_int_eq(store.rank, 0);
    await_jobs(0);
    ck_assert_int_eq(store.rank, 4);
    ck_assert_int_eq(count_and_free(result_store_scores(&store)), 4);
    ck_assert_str_eq(buffer_text(&warnings), "");
}

TEST(a_store_that_stores_nothing_keeps_results_in_memory)
{
    Paths paths = *sample_paths();
    paths.stores_nothing = true;
    open_store(&paths);
    result_store_add_stars(&store, "tag", 1);
    add_game(5);
    ck_assert_int_eq(count_and_free(result_store_scores(&store)), 1);
    result_store_close(&store);
    ck_assert(progress_stars(&store.progress, "tag") == 1 && !file_exists("state"));
    ck_assert_str_eq(buffer_text(&warnings), "");
}

TEST(damaged_files_are_set_aside_and_reported_once)
{
    MUST(folder_make(FOLDER, &error));
    test_write_file(FOLDER "/progress", "spaceballs-progress 1\nmission tag on off on\nmiss");
    test_write_file(FOLDER "/scores", "");
    open_store(sample_paths());
    for (int visit = 0; visit < 2; visit++) {
        buffer_clear(&warnings);
        result_store_load(&store);
        free(result_store_scores(&store));
        await_jobs(0);
        ck_assert_int_eq(strstr(buffer_text(&warnings), "as progress.damaged-1") != NULL, !visit);
        ck_assert_int_eq(strstr(buffer_text(&warnings), "as scores.damaged-1") != NULL, !visit);
    }
    ck_assert_str_eq(buffer_text(&warnings), "");
    ck_assert_uint_eq(progress_stars(&store.progress, "tag"), 5);
}
