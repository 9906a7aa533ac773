#include "cli/standings.h"

#include "cli/tournament_report.h"
#include "games/registry.h"
#include "os/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The seeds that a file is for. */
typedef struct {
    const char *path;
    uint64_t seed;
    long seeds;
    long begun; /* those of them that have a game in it */
} Part;

typedef struct {
    Part parts[STANDINGS_MAX_FILES];
    int count;
    Buffer text; /* of one file at a time */
    Results results;
    Terms terms; /* of the first part */
    Pilot pilots[TOURNAMENT_MAX_PILOTS];
    TournamentReport report;
} Merge;

static bool load(Merge *merge, const char *path, Error *error)
{
    buffer_clear(&merge->text);
    return file_read(path, &merge->text, error) &&
           results_open(&merge->results, registry_default(), file_source(path, &merge->text),
                        error);
}

/* In the order of their seeds, so that the table is that of one unbroken run. */
static bool add_part(Merge *merge, const char *path, Error *error)
{
    const Schedule *schedule = &merge->results.terms.schedule;
    if (!load(merge, path, error))
        return false;
    const int per_seed = schedule_games_a_seed(schedule);
    int place = merge->count++;
    for (; place > 0 && merge->parts[place - 1].seed > schedule->seed; place--)
        merge->parts[place] = merge->parts[place - 1];
    merge->parts[place] = (Part){path, schedule->seed, schedule->seeds,
                                 (merge->results.games + per_seed - 1) / per_seed};
    return true;
}

/* A part that was stopped leaves its other seeds to the next. */
static bool count_seeds(const Merge *merge, long *seeds, Error *error)
{
    *seeds = 0;
    for (const Part *part = merge->parts; part < merge->parts + merge->count; part++) {
        const bool last = part + 1 == merge->parts + merge->count;
        const uint64_t room = last ? UINT64_MAX : part[1].seed - part->seed;
        if (room < (uint64_t)part->begun)
            return error_set(error, "%s and %s both have seed %" PRIu64 ", which would count twice",
                             part->path, part[1].path, part[1].seed);
        *seeds += room < (uint64_t)part->seeds ? (long)room : part->seeds;
    }
    return true;
}

static bool start_report(Merge *merge, const Arguments *arguments, Error *error)
{
    Terms *terms = &merge->terms;
    if (!load(merge, merge->parts[0].path, error))
        return false;
    *terms = merge->results.terms;
    for (int i = 0; i < terms->schedule.count; i++) {
        merge->pilots[i].text = terms->entrants[i].text;
        memcpy(merge->pilots[i].name, terms->entrants[i].name, sizeof merge->pilots[i].name);
    }
    return count_seeds(merge, &terms->schedule.seeds, error) &&
           tournament_report_start(&merge->report, arguments, terms, merge->pilots, error);
}

static bool add_games(Merge *merge, const Part *part, Error *error)
{
    int places[TOURNAMENT_MAX_PILOTS];
    PlayedGame played;
    if (!load(merge, part->path, error))
        return false;
    if (!results_match_terms(&merge->terms, &merge->results.terms, places, error))
        return error_prefix(error, "%s does not go with %s", part->path, merge->parts[0].path);
    while (merge->report.tournament.verdict == SPRT_OPEN &&
           results_next(&merge->results, &played)) {
        for (int seat = 0; seat < CONTEST_SEATS; seat++)
            played.pairing.pilots[seat] = places[played.pairing.pilots[seat]];
        tournament_report_add(&merge->report, &played);
    }
    return true;
}

bool standings_run(const Arguments *arguments, Error *error)
{
    Merge *merge = calloc(1, sizeof *merge);
    bool done = true;
    if (!merge)
        return error_system(error, "cannot start");
    for (int i = 0; done && i < arguments->word_count; i++)
        done = add_part(merge, arguments->words[i], error);
    done = done && start_report(merge, arguments, error);
    for (int i = 0; done && i < merge->count; i++)
        done = add_games(merge, &merge->parts[i], error);
    done = done && tournament_report_print(&merge->report, error);
    tournament_report_close(&merge->report);
    buffer_free(&merge->text);
    free(merge);
    return done;
}
