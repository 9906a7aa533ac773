#include "cli/merge.h"

#include "cli/publish.h"
#include "os/folder.h"
#include "store/paths.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A part is one file and its range of seeds. */
typedef struct {
    const char *path;
    uint64_t seed;
    long seeds;
    long begun; /* the seeds up to the last that has a game in the file */
} Part;

struct Merge {
    Part parts[MERGE_MAX_FILES];
    int count;
    char unfinished[FILE_PATH_SIZE]; /* the one part, if no file is named */
    Buffer text;                     /* of the file that is being read */
    ResultsFile results;
    Terms terms; /* of the first part */
    Pilot pilots[TOURNAMENT_MAX_PILOTS];
    TournamentReport report;
};

static bool load_part(Merge *merge, const char *path, Error *error)
{
    results_close(&merge->results);
    buffer_clear(&merge->text);
    return file_read_up_to(path, GROWING_FILE_MAX_MEBIBYTES, &merge->text, error) &&
           results_open(&merge->results, file_source(path, &merge->text), error);
}

/* Keeps the parts sorted by seed, so that the table is the same as that of one unbroken run. */
static bool add_part(Merge *merge, const char *path, Error *error)
{
    const ResultsFile *results = &merge->results;
    const Schedule *schedule = &results->terms.schedule;
    if (!load_part(merge, path, error))
        return false;
    int place = merge->count++;
    for (; place > 0 && merge->parts[place - 1].seed > schedule->seed; place--)
        merge->parts[place] = merge->parts[place - 1];
    merge->parts[place] =
        (Part){path, schedule->seed, schedule->seeds,
               results->games ? (long)(results->last_seed - schedule->seed) + 1 : 0};
    merge->report.rough_identities = merge->report.rough_identities || results->lacks_identities;
    buffer_add_text(&merge->report.sources, path);
    return true;
}

bool merge_passes_over(const char *path)
{
    char whole[FILE_PATH_SIZE];
    Error ignored;
    return file_is_folder(path) && file_from_root(path, whole, &ignored) &&
           strcmp(file_extension_of(whole), BEST_FOLDER_EXTENSION) == 0;
}

static bool add_named_parts(Merge *merge, const Arguments *arguments, Error *error)
{
    for (int i = 0; i < arguments->word_count; i++)
        if (!merge_passes_over(arguments->words[i]) && !add_part(merge, arguments->words[i], error))
            return false;
    return merge->count > 0 ||
           error_set(error, "%s: a folder of best games; expected the results file beside it",
                     arguments->words[0]);
}

/* The files' names begin with the time at which their tournaments began. */
static bool add_latest_unfinished(Merge *merge, Error *error)
{
    char folder[FILE_PATH_SIZE];
    Buffer names = {0};
    Paths paths;
    paths_find(&paths);
    if (paths_state(&paths, UNFINISHED_FOLDER, folder, error) &&
        folder_names(folder, &names, error))
        for (const char *name = NULL; (name = buffer_next_text(&names, name));)
            if (strcmp(file_extension_of(name), BEST_FOLDER_EXTENSION) != 0)
                file_path(merge->unfinished, error, "%s/%s", folder, name);
    buffer_free(&names);
    if (!merge->unfinished[0])
        return error_usage(error,
                           "no tournament is unfinished; usage: spaceballs standings FILE... "
                           "[OPTION...]");
    fprintf(stderr, "spaceballs: reading %s\n", merge->unfinished);
    return add_part(merge, merge->unfinished, error);
}

/* Counts the seeds of all parts, and refuses a seed that two have played. Parts may overlap in
 * seeds that the earlier one never reached. */
static bool count_seeds(const Merge *merge, long *seeds, Error *error)
{
    *seeds = 0;
    for (const Part *part = merge->parts; part < merge->parts + merge->count; part++) {
        const bool last = part + 1 == merge->parts + merge->count;
        const uint64_t gap = last ? UINT64_MAX : part[1].seed - part->seed;
        if (gap < (uint64_t)part->begun)
            return error_set(error, "%s and %s both have seed %" PRIu64 ", which would count twice",
                             part->path, part[1].path, part[1].seed);
        *seeds += gap < (uint64_t)part->seeds ? (long)gap : part->seeds;
    }
    return true;
}

static bool start_report(Merge *merge, const Arguments *arguments, Error *error)
{
    Terms *terms = &merge->terms;
    if (merge->count > 1 && !load_part(merge, merge->parts[0].path, error))
        return false;
    *terms = merge->results.terms;
    for (int i = 0; i < terms->schedule.count; i++) {
        merge->pilots[i].text = terms->pilots[i].text;
        memcpy(merge->pilots[i].name, terms->pilots[i].name, sizeof merge->pilots[i].name);
    }
    return count_seeds(merge, &terms->schedule.seeds, error) &&
           tournament_report_start(&merge->report, arguments, terms, merge->pilots, error);
}

static bool add_games(Merge *merge, const Part *part, Error *error)
{
    const Terms *theirs = &merge->results.terms;
    Schedule schedule;
    int numbers[TOURNAMENT_MAX_PILOTS];
    if (part > merge->parts && !load_part(merge, part->path, error))
        return false;
    if (!results_compare_rules(&merge->terms, theirs, error) ||
        !results_compare_pilots(&merge->terms, theirs, numbers, error))
        return error_prefix(error, "%s does not go with %s", part->path, merge->parts[0].path);
    /* A part of version 1 has no fingerprints, so the later parts are compared with each other. */
    for (int i = 0; i < theirs->schedule.count; i++)
        if (!merge->terms.pilots[i].fingerprint)
            merge->terms.pilots[i].fingerprint = merge->results.known[numbers[i] - 1].fingerprint;
    /* The part keeps its own seating, which comes from its own numbers. */
    schedule = theirs->schedule;
    memcpy(schedule.numbers, numbers, (size_t)schedule.count * sizeof *numbers);
    if (!results_select(&merge->results, &schedule, error))
        return false;
    best_replays_read(&merge->report.replays, part->path);
    merge->report.next_index = merge->report.stored_added = 0;
    tournament_report_add_stored(&merge->report, &merge->results, STORED_ALL);
    return true;
}

Merge *merge_open(const Arguments *arguments, Error *error)
{
    Merge *merge = calloc(1, sizeof *merge);
    if (!merge) {
        error_system(error, "cannot start");
        return NULL;
    }
    bool done = arguments->word_count > 0 ? add_named_parts(merge, arguments, error)
                                          : add_latest_unfinished(merge, error);
    done = done && start_report(merge, arguments, error);
    for (int i = 0; done && i < merge->count; i++)
        done = add_games(merge, &merge->parts[i], error);
    if (done && tournament_report_finish(&merge->report, error))
        return merge;
    merge_close(merge);
    return NULL;
}

void merge_close(Merge *merge)
{
    if (!merge)
        return;
    tournament_report_close(&merge->report);
    results_close(&merge->results);
    buffer_free(&merge->text);
    free(merge);
}

const TournamentReport *merge_report(const Merge *merge)
{
    return &merge->report;
}

bool merge_command(const Arguments *arguments, Error *error)
{
    const char *folder = arguments->text[OPTION_REPORT];
    if (!tournament_report_check_options(arguments, error))
        return false;
    Merge *merge = merge_open(arguments, error);
    const bool done = merge && (!folder || publish_check_folder(folder, error)) &&
                      tournament_report_give_out(&merge->report, error);
    merge_close(merge);
    return done;
}
