#include "store/result_store.h"

#include "os/clock.h"
#include "os/date.h"
#include "text/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DESCRIPTION_SIZE = 64 };

void result_store_init(ResultStore *store, const Paths *paths,
                       void (*warn)(void *context, const Error *error), void *context)
{
    memset(store, 0, offsetof(ResultStore, progress.missions));
    store->paths = paths;
    store->warn = warn;
    store->context = context;
}

static bool write_progress(void *context, int *value, Error *error)
{
    ResultStore *store = context;
    (void)value;
    return progress_store(&store->progress, store->paths, error);
}

static bool write_scores(void *context, int *rank, Error *error)
{
    const ResultStore *store = context;
    return scores_store(store->paths, &store->unstored_games, rank, error);
}

static void start_writing(ResultStore *store, ResultFile file)
{
    const BackgroundJob job = {file == RESULTS_SCORES ? write_scores : write_progress, store};
    if (!store->paths->stores_nothing)
        retried_job_start(&store->writers[file], job);
}

/* Writing a damaged file back sets it aside, and the job's notice tells the player. */
static void repair_if_damaged(ResultStore *store, ResultFile file, const Error *damage)
{
    if (damage->message[0] && !retried_job_is_unfinished(&store->writers[file]))
        start_writing(store, file);
}

void result_store_load(ResultStore *store)
{
    Error error;
    if (store->paths->stores_nothing)
        return;
    if (progress_load(&store->progress, store->paths, &error))
        repair_if_damaged(store, RESULTS_PROGRESS, &store->progress.damage);
    else
        store->warn(store->context, &error);
}

Scores *result_store_scores(ResultStore *store)
{
    Error error;
    Scores *scores = NULL;
    if (!store->paths->stores_nothing) {
        scores = scores_load(store->paths, &error);
        if (scores)
            repair_if_damaged(store, RESULTS_SCORES, &scores->damage);
        else
            store->warn(store->context, &error);
    }
    if (!scores)
        scores = calloc(1, sizeof *scores);
    if (scores)
        scores_enter(scores, &store->unstored_games);
    return scores;
}

void result_store_add_stars(ResultStore *store, const char *mission, StarSet stars)
{
    Error error;
    if (!progress_add_stars(&store->progress, mission, stars, &error)) {
        store->warn(store->context, &error);
        return;
    }
    store->unstored_stars = true;
    start_writing(store, RESULTS_PROGRESS);
}

void result_store_add_day(ResultStore *store, DailyResult result)
{
    Error error;
    result.first_minute = result.last_minute = date_minutes_into(result.date);
    if (!progress_add_day(&store->progress, result, &error)) {
        store->warn(store->context, &error);
        return;
    }
    store->unstored_days = true;
    start_writing(store, RESULTS_PROGRESS);
}

Finds result_store_add_finds(ResultStore *store, const GameVoyage *voyage, Finds finds)
{
    const int count = store->progress.find_count;
    Finds added = {0};
    Error error;
    for (CatalogSection section = 0; section < CATALOG_SECTIONS; section++) {
        for (int i = 0; i < CATALOG_MAX_ITEMS; i++) {
            if (!(finds.bits[section] >> i & 1))
                continue;
            const CatalogItem item = voyage->item(section, i);
            if (progress_knows(&store->progress, section, &item))
                continue;
            if (progress_add_find(&store->progress, section, item.name, &error))
                added.bits[section] |= (uint64_t)1 << i;
            else
                store->warn(store->context, &error);
        }
    }
    if (store->progress.find_count > count) {
        store->unstored_finds = true;
        start_writing(store, RESULTS_PROGRESS);
    }
    return added;
}

void result_store_add_game(ResultStore *store, const Session *finished)
{
    Error error;
    store->rank = 0;
    store->awaits_rank = false;
    if (!scores_count(finished))
        return;
    if (!score_queue_add(&store->unstored_games, finished, &error)) {
        store->warn(store->context, &error);
        return;
    }
    store->awaits_rank = true;
    start_writing(store, RESULTS_SCORES);
}

void result_store_add_room_game(ResultStore *store, const Session *finished, int seat)
{
    Error error;
    store->awaits_rank = false;
    if (score_queue_add_room_game(&store->unstored_games, finished, seat, &error))
        start_writing(store, RESULTS_SCORES);
    else
        store->warn(store->context, &error);
}

/* Names the results that the file may lack. Returns false if there are none. */
static bool describe_unstored(const ResultStore *store, ResultFile file, char out[DESCRIPTION_SIZE])
{
    static const char *const progress[2][2] = {{"", "your daily result"},
                                               {"your stars", "your stars and daily result"}};
    const int games = store->unstored_games.count;
    if (file == RESULTS_PROGRESS && store->unstored_finds)
        utf8_format(out, DESCRIPTION_SIZE, "your progress");
    else if (file == RESULTS_PROGRESS)
        utf8_format(out, DESCRIPTION_SIZE, "%s",
                    progress[store->unstored_stars][store->unstored_days]);
    else if (games > 1)
        utf8_format(out, DESCRIPTION_SIZE, "the scores of %d games", games);
    else
        utf8_format(out, DESCRIPTION_SIZE, "%s", games == 1 ? "the score" : "");
    return out[0] != '\0';
}

/* Jobs run in order and each writes all that is unstored, so the latest job's success covers it. */
static void mark_stored(ResultStore *store, ResultFile file, int rank)
{
    if (file == RESULTS_PROGRESS) {
        store->unstored_stars = store->unstored_days = store->unstored_finds = false;
        return;
    }
    score_queue_clear(&store->unstored_games);
    if (store->awaits_rank)
        store->rank = rank;
    store->awaits_rank = false;
}

/* Waits for the file's job until `deadline`, and tells the player what they need to know. */
static void collect(ResultStore *store, ResultFile file, double now, double deadline)
{
    char what[DESCRIPTION_SIZE];
    BackgroundResult result;
    Error notice;
    if (!retried_job_is_unfinished(&store->writers[file]))
        return;
    const bool at_risk = describe_unstored(store, file, what);
    if (!retried_job_take(&store->writers[file], now, deadline - now, &result))
        return;
    if (result.done)
        mark_stored(store, file, result.value);
    if (!at_risk) { /* the job only repaired the file, and the next result will do that too */
        store->writers[file] = (RetriedJob){0};
        if (!result.done)
            error_prefix(&result.error, "could not repair a damaged file");
    } else if (retried_job_describe(&store->writers[file], &result, what, &notice)) {
        store->warn(store->context, &notice);
    }
    if (result.error.message[0] && (result.done || !at_risk))
        store->warn(store->context, &result.error);
}

bool result_store_advance(ResultStore *store, double now)
{
    const int rank = store->rank;
    for (ResultFile file = 0; file < RESULT_FILE_COUNT; file++) {
        collect(store, file, now, now);
        if (retried_job_is_due(&store->writers[file], now))
            start_writing(store, file);
    }
    return store->rank != rank;
}

void result_store_add_polls(const ResultStore *store, PollSet *polls)
{
    for (int file = 0; file < RESULT_FILE_COUNT && !store->paths->stores_nothing; file++)
        retried_job_add_polls(&store->writers[file], polls);
}

void result_store_close(ResultStore *store)
{
    const double deadline = clock_now() + RETRIED_JOB_CLOSE_SECONDS;
    for (ResultFile file = 0; file < RESULT_FILE_COUNT; file++) {
        RetriedJob *writer = &store->writers[file];
        char what[DESCRIPTION_SIZE];
        Error notice;
        collect(store, file, clock_now(), deadline);
        if (retried_job_is_due(writer, INFINITY)) {
            writer->last_try = true;
            start_writing(store, file);
            collect(store, file, clock_now(), deadline);
        }
        const bool at_risk = describe_unstored(store, file, what);
        if (retried_job_detach(writer, what, &notice) && at_risk)
            store->warn(store->context, &notice);
    }
    score_queue_clear(&store->unstored_games);
}
