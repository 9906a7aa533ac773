#include "cli/tournament.h"

#include "cli/contest.h"
#include "cli/live_standings.h"
#include "cli/roster.h"
#include "cli/tournament_report.h"
#include "games/registry.h"
#include "os/batch.h"
#include "os/growing_file.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_SEEDS = 50, USUAL_SEEDS_FOR_A_TEST = 10000 };

typedef struct {
    const Arguments *arguments;
    ContestOptions contest;
    Roster roster;
    Terms terms;
    GrowingFile file; /* of results; its `path` is NULL if there is none */
    Buffer stored;    /* what that held */
    Results earlier;
    long first_game; /* that is still to be played */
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

/* An arena is known by the game that it starts, whatever its file's name and comments. */
static bool set_terms(TournamentRun *run, Error *error)
{
    const Arguments *arguments = run->arguments;
    const ContestOptions *contest = &run->contest;
    const int usual = arguments->text[OPTION_SPRT] ? USUAL_SEEDS_FOR_A_TEST : USUAL_SEEDS;
    Terms *terms = &run->terms;
    Session session;
    if (!session_start(&session, &(Setup){contest->game, .map = contest->map.source}, error))
        return false;
    terms->arena = session_hash(&session);
    session_close(&session);
    terms->schedule = (Schedule){run->roster.count, arguments->text[OPTION_GAUNTLET], contest->seed,
                                 options_int(arguments, OPTION_GAMES, usual)};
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
    if (!results_match_terms(&run->terms, stored, places, error))
        return false;
    for (int i = 0; i < stored->schedule.count; i++)
        if (places[i] != i || strcmp(stored->entrants[i].text, run->terms.entrants[i].text) != 0)
            return error_set(error, "its pilot %d is `%.200s`", i + 1, stored->entrants[i].text);
    return !run->arguments->text[OPTION_SEED] ||
           stored->schedule.seed == run->terms.schedule.seed ||
           error_set(error, "it was played with --seed %" PRIu64, stored->schedule.seed);
}

/* The seeds come from the file, unless the command line gives them. */
static bool read_earlier(TournamentRun *run, Error *error)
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

/* Takes in the earlier games, and readies the file for the rest. */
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
    const bool ready = growing_file_cut(&run->file, run->earlier.whole_bytes, error) &&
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

static bool play(const void *context, long index, void *result, Error *error)
{
    const TournamentRun *run = context;
    const ContestGame game =
        game_of(run, schedule_pairing(&run->terms.schedule, run->first_game + index));
    return contest_play(&run->contest, &game, result, error);
}

static bool store(TournamentRun *run, const PlayedGame *played, Error *error)
{
    Buffer text = {0};
    if (!run->file.path)
        return true;
    results_write_game(played, &text);
    const bool stored = growing_file_add(&run->file, &text, error);
    buffer_free(&text);
    return stored;
}

/* Only what is news: the standings count the repeats. */
static void report_conduct(TournamentRun *run, const PlayedGame *played, int seat)
{
    const Result *result = &played->result;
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

static bool collect(void *context, long index, const void *result, Error *error)
{
    TournamentRun *run = context;
    PlayedGame played = {schedule_pairing(&run->terms.schedule, run->first_game + index),
                         *(const Result *)result};
    const ContestGame game = game_of(run, played.pairing);
    char path[FILE_PATH_SIZE] = "";
    if (run->contest.record_folder && !contest_replay_path(&run->contest, &game, path, error))
        return false;
    utf8_format(played.replay, sizeof played.replay, "%s", path);
    if (!store(run, &played, error))
        return false;
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        report_conduct(run, &played, seat);
    tournament_report_add(&run->report, &played);
    live_standings_draw(&run->live, &run->report.tournament);
    return true;
}

/* Whatever stops it, the games so far are printed. */
static bool play_all(TournamentRun *run, Error *error)
{
    const Tournament *tournament = &run->report.tournament;
    const long games = schedule_games(&tournament->schedule);
    const Batch batch = {
        .count = is_complete(run) ? 0 : games - run->first_game,
        .workers = options_int(run->arguments, OPTION_JOBS, batch_processors()),
        .result_size = sizeof(Result),
        .context = run,
        .work = play,
        .collect = collect,
        .enough = is_complete,
    };
    Error unprinted;
    run->live = live_standings_start();
    live_standings_draw(&run->live, tournament);
    const bool ran = batch_run(&batch, error);
    live_standings_erase(&run->live);
    if (!ran && tournament->played > 0)
        tournament_report_print(&run->report, &unprinted);
    if (!ran || !tournament_report_print(&run->report, error))
        return false;
    if (!is_complete(run))
        return error_set(error, "interrupted after %ld of %ld games%s", tournament->played, games,
                         run->file.path ? "; the same command goes on from there" : "");
    const int non_starter = tournament_non_starter(tournament);
    return non_starter < 0 || error_set(error, "pilot `%.200s` never started",
                                        pilot_label(&tournament->pilots[non_starter]));
}

bool tournament_run(const Arguments *arguments, Error *error)
{
    TournamentRun *run = calloc(1, sizeof *run);
    if (!run)
        return error_system(error, "cannot start");
    run->arguments = arguments;
    bool done = read_pilots(run, registry_default(), error) &&
                contest_open(&run->contest, arguments, error) && set_terms(run, error);
    run->contest.limits.start_forfeits = true;
    done =
        done && read_earlier(run, error) &&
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
