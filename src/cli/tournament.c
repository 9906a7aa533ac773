#include "cli/tournament.h"

#include "cli/contest.h"
#include "cli/headless.h"
#include "cli/live_standings.h"
#include "cli/pilot_name.h"
#include "contest/results.h"
#include "contest/standings.h"
#include "contest/tournament.h"
#include "games/registry.h"
#include "os/batch.h"
#include "os/file.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Both commands add their games to a report, and print it as text or JSON. A report starts as {0}.
 * It must not be moved, since `tournament` points to `sprt`. */
typedef struct {
    Tournament tournament;
    Sprt sprt;
    bool json;
    Buffer rows; /* one for each game that has a replay */
} TournamentReport;

/* --sprt overrides the test in the terms. The pilots must outlive the report. */
static bool tournament_report_start(TournamentReport *report, const Arguments *arguments,
                                    const Terms *terms, const Pilot *pilots, Error *error)
{
    const Schedule schedule = terms->schedule;
    const char *test = arguments->text[OPTION_SPRT] ? arguments->text[OPTION_SPRT] : terms->test;
    report->json = arguments->text[OPTION_JSON];
    report->tournament.schedule = schedule;
    report->tournament.pilots = pilots;
    if (!*test)
        return true;
    report->tournament.sprt = &report->sprt;
    if (schedule.count != CONTEST_SEATS)
        return error_usage(error, "--sprt compares two pilots, the new one first; found %d",
                           schedule.count);
    return sprt_parse(&report->sprt, test, error);
}

static void tournament_report_add(TournamentReport *report, const PlayedGame *played)
{
    tournament_add(&report->tournament, played->pairing, &played->result);
    if (played->replay[0])
        (report->json ? standings_write_game_json : standings_write_game)(
            &report->tournament, played->pairing, &played->result, played->replay, &report->rows);
}

static bool tournament_report_print(const TournamentReport *report, Error *error)
{
    const Standings standings = standings_of(&report->tournament);
    Buffer text = {.failed = report->rows.failed};
    if (report->json) {
        standings_write_json(&standings, &report->rows, &text);
    } else { /* the games come first, so that a long list does not scroll the table away */
        buffer_printf(&text, "%s%s", buffer_text(&report->rows), report->rows.size ? "\n" : "");
        standings_write(&standings, &text);
    }
    return headless_print(&text, error);
}

static void tournament_report_close(TournamentReport *report)
{
    buffer_free(&report->rows);
}

enum { DEFAULT_SEEDS = 50, DEFAULT_SPRT_SEEDS = 10000 };

/* A run of the `tournament` command. */
typedef struct {
    const Arguments *arguments;
    ContestOptions contest;
    Roster roster;
    Terms terms;
    GrowingFile file;    /* the results file; its `path` is NULL without --results */
    Buffer stored;       /* the text that the results file held at the start */
    ResultsFile earlier; /* reads `stored` */
    long first_game;     /* the index in the schedule of the first game that is not in the file */
    TournamentReport report;
    LiveStandings live;
    bool warned_of_surplus[TOURNAMENT_MAX_PILOTS];
} TournamentRun;

static bool read_pilots(TournamentRun *run, const Game *game, Error *error)
{
    const Arguments *arguments = run->arguments;
    const char *path = arguments->text[OPTION_ROSTER];
    Buffer text = {0};
    bool read = true;
    for (int i = 0; read && i < arguments->word_count; i++)
        read = roster_add(&run->roster, game, arguments->words[i], error);
    read = read && (!path || (file_read(path, &text, error) &&
                              roster_read(&run->roster, game, file_source(path, &text), error)));
    buffer_free(&text);
    return read && (run->roster.count >= CONTEST_SEATS ||
                    error_usage(error, "too few pilots, expected 2; usage: spaceballs tournament "
                                       "PILOT... [--roster FILE] [OPTION...]"));
}

/* Fills in the terms from the options. The arena is identified by the hash of the state that it
 * starts, so its file's name and comments do not matter. */
static bool set_terms(TournamentRun *run, Error *error)
{
    const Arguments *arguments = run->arguments;
    const ContestOptions *contest = &run->contest;
    const int default_seeds = arguments->text[OPTION_SPRT] ? DEFAULT_SPRT_SEEDS : DEFAULT_SEEDS;
    Terms *terms = &run->terms;
    Session session;
    if (!session_start(&session, &(Setup){contest->game, .map = contest->map.source}, error))
        return false;
    terms->arena = session_hash(&session);
    session_close(&session);
    terms->schedule = (Schedule){run->roster.count, arguments->text[OPTION_GAUNTLET], contest->seed,
                                 options_int(arguments, OPTION_GAMES, default_seeds)};
    if (arguments->text[OPTION_SPRT])
        utf8_format(terms->test, sizeof terms->test, "%s", arguments->text[OPTION_SPRT]);
    terms->timeout_ms = contest->limits.timeout_ms;
    terms->budget_ms = contest->limits.budget_ms;
    for (int i = 0; i < run->roster.count; i++)
        terms->entrants[i] = results_entrant(&run->roster.pilots[i]);
    return true;
}

static bool check_same_tournament(const TournamentRun *run, Error *error)
{
    const Terms *stored = &run->earlier.terms;
    int places[TOURNAMENT_MAX_PILOTS];
    if (!results_compare_terms(&run->terms, stored, places, error))
        return false;
    for (int i = 0; i < stored->schedule.count; i++)
        if (places[i] != i || strcmp(stored->entrants[i].text, run->terms.entrants[i].text) != 0)
            return error_set(error, "its pilot %d is `%.200s`", i + 1, stored->entrants[i].text);
    return !run->arguments->text[OPTION_SEED] ||
           stored->schedule.seed == run->terms.schedule.seed ||
           error_set(error, "it was played with --seed %" PRIu64, stored->schedule.seed);
}

/* Opens the results file, and checks that it holds this tournament. The seeds come from the
 * file, unless the command line gives them. */
static bool open_results_file(TournamentRun *run, Error *error)
{
    const Schedule *stored = &run->earlier.terms.schedule;
    Schedule *schedule = &run->terms.schedule;
    const char *path = run->arguments->text[OPTION_RESULTS];
    if (!path)
        return true;
    if (!growing_file_open(&run->file, path, &run->stored, error))
        return false;
    if (run->stored.size == 0)
        return true;
    if (!results_open(&run->earlier, run->contest.game, file_source(path, &run->stored), error))
        return false;
    if (!check_same_tournament(run, error))
        return error_prefix(error, "%s holds another tournament", path);
    schedule->seed = stored->seed;
    if (!run->arguments->text[OPTION_GAMES])
        schedule->seeds = stored->seeds;
    return true;
}

static bool is_complete(const void *context)
{
    const TournamentRun *run = context;
    return tournament_is_complete(&run->report.tournament);
}

/* Adds the stored games to the report, and prepares the results file for the remaining games. */
static bool resume(TournamentRun *run, Error *error)
{
    Buffer text = {0};
    PlayedGame played;
    if (!run->file.path)
        return true;
    if (run->stored.size == 0)
        results_write_terms(&run->terms, &text);
    else
        results_write_changes(&run->earlier.terms, &run->terms, &text);
    while (run->stored.size > 0 && !is_complete(run) && results_next(&run->earlier, &played))
        tournament_report_add(&run->report, &played);
    run->first_game = run->report.tournament.played;
    const bool ready = growing_file_cut(&run->file, run->earlier.complete_bytes, error) &&
                       growing_file_add(&run->file, &text, error);
    buffer_free(&text);
    return ready;
}

static ContestGame game_of(const TournamentRun *run, Pairing pairing)
{
    const Pilot *pilots = run->roster.pilots;
    ContestGame game = {pairing.seed,
                        .pilots = {pilots[pairing.pilots[0]], pilots[pairing.pilots[1]]}};
    snprintf(game.label, sizeof game.label, "-%dv%d", pairing.pilots[0] + 1, pairing.pilots[1] + 1);
    return game;
}

static bool play_game(const void *context, long index, void *result, Error *error)
{
    const TournamentRun *run = context;
    const ContestGame game =
        game_of(run, schedule_pairing(&run->terms.schedule, run->first_game + index));
    return contest_play(&run->contest, &game, result, error);
}

static bool store_result(TournamentRun *run, const PlayedGame *played, Error *error)
{
    Buffer text = {0};
    if (!run->file.path)
        return true;
    results_write_game(played, &text);
    const bool stored = growing_file_add(&run->file, &text, error);
    buffer_free(&text);
    return stored;
}

/* Prints only the first forfeit or warning of each kind, since the standings count the
 * repeats. */
static void report_conduct(TournamentRun *run, const PlayedGame *played, int seat)
{
    const ContestResult *result = &played->result;
    const int pilot = played->pairing.pilots[seat];
    if (result->conduct[seat].surplus && !run->warned_of_surplus[pilot]) {
        run->warned_of_surplus[pilot] = true;
        live_standings_erase(&run->live);
        contest_report_surplus(result, seat, &run->roster.pilots[pilot]);
    }
    if (forfeits_is_new(&run->report.tournament.forfeits[pilot], &result->conduct[seat])) {
        live_standings_erase(&run->live);
        contest_report_forfeit(result, seat, &run->roster.pilots[pilot]);
    }
}

static bool collect_result(void *context, long index, const void *result, Error *error)
{
    TournamentRun *run = context;
    PlayedGame played = {schedule_pairing(&run->terms.schedule, run->first_game + index),
                         *(const ContestResult *)result};
    const ContestGame game = game_of(run, played.pairing);
    char path[FILE_PATH_SIZE] = "";
    if (run->contest.record_folder && !contest_replay_path(&run->contest, &game, path, error))
        return false;
    utf8_format(played.replay, sizeof played.replay, "%s", path);
    if (!store_result(run, &played, error))
        return false;
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        report_conduct(run, &played, seat);
    tournament_report_add(&run->report, &played);
    live_standings_draw(&run->live, &run->report.tournament);
    return true;
}

/* Plays the remaining games. The standings so far are printed even after a failure or a
 * signal. */
static bool play_all(TournamentRun *run, Error *error)
{
    const Tournament *tournament = &run->report.tournament;
    const long games = schedule_games(&tournament->schedule);
    const Batch batch = {
        .count = is_complete(run) ? 0 : games - run->first_game,
        .workers = options_int(run->arguments, OPTION_JOBS, batch_processors()),
        .result_size = sizeof(ContestResult),
        .context = run,
        .work = play_game,
        .collect = collect_result,
        .enough = is_complete,
    };
    Error ignored;
    run->live = live_standings_start();
    live_standings_draw(&run->live, tournament);
    const bool ran = batch_run(&batch, error);
    live_standings_erase(&run->live);
    if (!ran && tournament->played > 0)
        tournament_report_print(&run->report, &ignored);
    if (!ran || !tournament_report_print(&run->report, error))
        return false;
    if (!is_complete(run))
        return error_set(error, "interrupted after %ld of %ld games%s", tournament->played, games,
                         run->file.path ? "; the same command goes on from there" : "");
    const int never_started = tournament_pilot_never_started(tournament);
    return never_started < 0 || error_set(error, "pilot `%.200s` never started",
                                          pilot_label(&tournament->pilots[never_started]));
}

bool tournament_command(const Arguments *arguments, Error *error)
{
    TournamentRun *run = calloc(1, sizeof *run);
    if (!run)
        return error_system(error, "cannot start");
    run->arguments = arguments;
    bool done = read_pilots(run, registry_game_with(CAPABILITY_CONTEST), error) &&
                contest_open(&run->contest, arguments, error) && set_terms(run, error);
    run->contest.limits.start_forfeits = true;
    done =
        done && open_results_file(run, error) &&
        tournament_report_start(&run->report, arguments, &run->terms, run->roster.pilots, error) &&
        resume(run, error) && play_all(run, error);
    if (run->file.path)
        growing_file_close(&run->file);
    buffer_free(&run->stored);
    tournament_report_close(&run->report);
    contest_close(&run->contest);
    free(run);
    return done;
}

/* The `standings` command merges results files. A part is one file and its range of seeds. */
typedef struct {
    const char *path;
    uint64_t seed;
    long seeds;
    long begun; /* the seeds that have at least one game in the file */
} Part;

typedef struct {
    Part parts[TOURNAMENT_MAX_RESULTS_FILES];
    int count;
    Buffer text; /* of the file that is being read */
    ResultsFile results;
    Terms terms; /* of the first part */
    Pilot pilots[TOURNAMENT_MAX_PILOTS];
    TournamentReport report;
} Merge;

static bool load_part(Merge *merge, const char *path, Error *error)
{
    buffer_clear(&merge->text);
    return file_read(path, &merge->text, error) &&
           results_open(&merge->results, registry_game_with(CAPABILITY_CONTEST),
                        file_source(path, &merge->text), error);
}

/* Keeps the parts sorted by seed, so that the table is the same as that of one unbroken run. */
static bool add_part(Merge *merge, const char *path, Error *error)
{
    const Schedule *schedule = &merge->results.terms.schedule;
    if (!load_part(merge, path, error))
        return false;
    const int per_seed = schedule_games_per_seed(schedule);
    int place = merge->count++;
    for (; place > 0 && merge->parts[place - 1].seed > schedule->seed; place--)
        merge->parts[place] = merge->parts[place - 1];
    merge->parts[place] = (Part){path, schedule->seed, schedule->seeds,
                                 (merge->results.games + per_seed - 1) / per_seed};
    return true;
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

static bool start_merged_report(Merge *merge, const Arguments *arguments, Error *error)
{
    Terms *terms = &merge->terms;
    if (!load_part(merge, merge->parts[0].path, error))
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
    if (!load_part(merge, part->path, error))
        return false;
    if (!results_compare_terms(&merge->terms, &merge->results.terms, places, error))
        return error_prefix(error, "%s does not go with %s", part->path, merge->parts[0].path);
    while (merge->report.tournament.verdict == SPRT_OPEN &&
           results_next(&merge->results, &played)) {
        for (int seat = 0; seat < CONTEST_SEATS; seat++)
            played.pairing.pilots[seat] = places[played.pairing.pilots[seat]];
        tournament_report_add(&merge->report, &played);
    }
    return true;
}

bool tournament_standings_command(const Arguments *arguments, Error *error)
{
    Merge *merge = calloc(1, sizeof *merge);
    bool done = true;
    if (!merge)
        return error_system(error, "cannot start");
    for (int i = 0; done && i < arguments->word_count; i++)
        done = add_part(merge, arguments->words[i], error);
    done = done && start_merged_report(merge, arguments, error);
    for (int i = 0; done && i < merge->count; i++)
        done = add_games(merge, &merge->parts[i], error);
    done = done && tournament_report_print(&merge->report, error);
    tournament_report_close(&merge->report);
    buffer_free(&merge->text);
    free(merge);
    return done;
}
