#include "cli/tournament.h"

#include "cli/conduct.h"
#include "cli/contest.h"
#include "cli/live_standings.h"
#include "cli/publish.h"
#include "cli/roster.h"
#include "cli/tournament_report.h"
#include "os/account.h"
#include "os/clock.h"
#include "os/folder.h"
#include "os/signals.h"
#include "store/paths.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SPRT_SEEDS = 10000, DATE_SIZE = 32 };

/* A run of the command. */
typedef struct {
    const Arguments *arguments;
    Contest contest;
    Roster roster;
    Terms terms;
    GrowingFile file; /* the results file; its `path` is NULL if there is none */
    /* Without --results, the path of a file that holds the games until the standings are out. */
    char safety_copy[FILE_PATH_SIZE];
    Buffer stored;       /* the text that the results file held at the start */
    ResultsFile earlier; /* reads `stored` */
    long finished;       /* the games of the schedule, stored or played, in any order */
    TournamentReport report;
    /* The report takes a stored game only in its turn. While some are waiting for theirs, the live
     * table shows this instead, which has them all from the start. */
    Tournament preview;
    LiveStandings live;
    Warned warned[TOURNAMENT_MAX_PILOTS];
} TournamentRun;

static bool open_contest(TournamentRun *run, Error *error)
{
    const Arguments *arguments = run->arguments;
    Roster *roster = &run->roster;
    const Game *game = NULL;
    if (!tournament_report_check_options(arguments, error) ||
        !contest_read_game(arguments, &game, error) ||
        !roster_gather(roster, game, arguments, error))
        return false;
    if (roster->count < TOURNAMENT_MIN_PILOTS)
        return error_usage(error, "too few pilots, expected 2; usage: spaceballs tournament "
                                  "[PILOT...] [--entrants DIR] [OPTION...]");
    if (arguments->text[OPTION_GAUNTLET] && game->contest->max_seats == 1)
        return error_usage(error,
                           "in %s each pilot flies alone, so there is no gauntlet; expected no "
                           "--gauntlet",
                           game->name);
    if (!contest_open(&run->contest, arguments, roster->pilots, roster->count, error))
        return false;
    if (run->contest.setup.seat_count > roster->count)
        return error_usage(error, "--players is %d; expected at most %d, the number of pilots",
                           run->contest.setup.seat_count, roster->count);
    run->contest.limits.start_forfeits = true;
    run->contest.limits.private_log = true; /* the replays are for publishing */
    run->contest.lists_replays = true;
    return true;
}

/* Fills in the terms from the options, all but the pilots. */
static void set_terms(TournamentRun *run)
{
    const Arguments *arguments = run->arguments;
    const Contest *contest = &run->contest;
    const int default_seeds =
        arguments->text[OPTION_SPRT] ? DEFAULT_SPRT_SEEDS : contest->game->contest->usual_seeds;
    Terms *terms = &run->terms;
    terms->arena_count = contest->arena_count;
    memcpy(terms->arenas, contest->arena_hashes, sizeof terms->arenas);
    terms->schedule = (Schedule){run->roster.count, arguments->text[OPTION_GAUNTLET], contest->seed,
                                 options_int(arguments, OPTION_GAMES, default_seeds),
                                 .seats = contest->setup.seat_count};
    results_set_rules(terms, &contest->setup);
    if (arguments->text[OPTION_SPRT])
        utf8_format(terms->test, sizeof terms->test, "%s", arguments->text[OPTION_SPRT]);
    terms->timeout_ms = contest->limits.timeout_ms;
    terms->budget_ms = contest->limits.budget_ms;
}

/* Opens the file of --results, and checks that its games were played as ours will be. The seeds
 * come from the file, unless the command line gives them, and so does a number of seats that an
 * earlier --players gave. */
static bool open_results_file(TournamentRun *run, const char *path, Error *error)
{
    const Schedule *stored = &run->earlier.terms.schedule;
    Schedule *schedule = &run->terms.schedule;
    if (!growing_file_open(&run->file, path, &run->stored, error))
        return false;
    if (run->stored.size == 0)
        return true;
    if (!results_open(&run->earlier, file_source(path, &run->stored), error))
        return false;
    if (!results_compare_rules(&run->terms, &run->earlier.terms, error) ||
        (run->arguments->text[OPTION_SEED] && stored->seed != schedule->seed &&
         !error_set(error, "it was played with --seed %" PRIu64, stored->seed)))
        return error_prefix(error, "%s holds another tournament", path);
    schedule->seed = stored->seed;
    if (!run->arguments->text[OPTION_GAMES])
        schedule->seeds = stored->seeds;
    if (!run->arguments->text[OPTION_PLAYERS] &&
        stored->seats < schedule_usual_seats(stored->game, stored->count))
        schedule->seats = run->contest.setup.seat_count = int_min(stored->seats, schedule->count);
    return true;
}

/* A tournament is still worth playing if its games cannot be kept on the way. */
static void give_up_safety_copy(TournamentRun *run, const Error *why)
{
    live_standings_erase(&run->live);
    fprintf(stderr, "spaceballs: warning: the games are not kept as they finish: %s\n",
            why->message);
    if (run->file.path)
        growing_file_close(&run->file);
    run->file.path = NULL;
}

static void open_safety_copy(TournamentRun *run)
{
    char folder[FILE_PATH_SIZE];
    char date[DATE_SIZE];
    Paths paths;
    Error error;
    paths_find(&paths);
    clock_format(date, sizeof date, "%Y%m%d-%H%M%S", clock_date());
    if (!paths_state(&paths, UNFINISHED_FOLDER, folder, &error) || !folder_make(folder, &error) ||
        !file_path(run->safety_copy, &error, "%s/%s-%ld", folder, date, account_process_number()) ||
        !growing_file_open(&run->file, run->safety_copy, &run->stored, &error))
        give_up_safety_copy(run, &error);
}

/* Appends the text to the results file, if there is one, and frees it. */
static bool store(TournamentRun *run, Buffer *text, Error *error)
{
    Error why;
    const bool stored = !run->file.path || growing_file_add(&run->file, text, &why);
    buffer_free(text);
    if (!stored && run->safety_copy[0])
        give_up_safety_copy(run, &why);
    else if (!stored)
        *error = why;
    return stored || run->safety_copy[0];
}

/* Games with another number of seats are other games, so none of them counts. */
static void announce_seats(const TournamentRun *run)
{
    const int before = run->earlier.terms.schedule.seats;
    const int now = run->terms.schedule.seats;
    if (before == now || run->earlier.games == 0)
        return;
    fprintf(stderr,
            "spaceballs: a game now has %d players, so those with %d do not count, but stay in the "
            "file",
            now, before);
    if (before <= run->roster.count)
        fprintf(stderr, "; --players %d goes on with them", before);
    fputs("\n", stderr);
}

static void announce_stored_games(const TournamentRun *run)
{
    const long taken = run->earlier.selected_count;
    Error note;
    announce_seats(run);
    for (int i = 0; i < run->roster.count; i++) {
        error_set(&note, "`%.200s` has changed, so its games are played again",
                  pilot_label(&run->roster.pilots[i]));
        if (results_pilot_has_changed(&run->earlier, &run->terms.pilots[i]))
            fprintf(stderr, "spaceballs: %s\n", note.message);
    }
    if (run->report.tournament.sprt)
        error_set(&note, "%ld games are taken from %s", taken, run->file.path);
    else
        error_set(&note, "%ld of %ld games are taken from %s", taken,
                  schedule_games(&run->terms.schedule), run->file.path);
    fprintf(stderr, "spaceballs: %s%s\n", note.message,
            taken > 0 && (run->contest.record_folder || run->contest.log_folder)
                ? ", and get no new replay or log"
                : "");
}

/* Finds the stored games that still count. */
static bool select_stored_games(TournamentRun *run, Error *error)
{
    results_list_pilots(&run->earlier, run->file.path ? file_changed_at(run->file.path) : 0,
                        run->roster.pilots, &run->contest.entrants, &run->terms);
    return results_select(&run->earlier, &run->terms.schedule, error);
}

/* A replay holds its pilots' commands until it is published, so those for a report wait beside the
 * safety copy, where a resumed run finds them too. Only a run with no such copy hides them in the
 * report's folder. */
static void record_for_report(TournamentRun *run, const char *folder)
{
    char hidden[FILE_PATH_SIZE];
    Error ignored;
    run->report.replays.temporary = true;
    if (run->file.path)
        best_replays_record(&run->report.replays, &run->contest, run->safety_copy);
    else if (file_path(hidden, &ignored, "%s/" FILE_TEMPORARY_PREFIX "%ld", folder,
                       account_process_number()))
        best_replays_record(&run->report.replays, &run->contest, hidden);
}

/* Prepares the results file and the folder of the best games for the games that are missing. */
static bool resume(TournamentRun *run, Error *error)
{
    const char *path = run->arguments->text[OPTION_RESULTS];
    const char *folder = run->arguments->text[OPTION_REPORT];
    ResultsFile *earlier = &run->earlier;
    Buffer text = {0};
    if (folder && !publish_check_folder(folder, error))
        return false;
    if (!run->file.path)
        open_safety_copy(run);
    if (run->file.path && !growing_file_cut(&run->file, earlier->complete_bytes, error))
        return false;
    /* Each version only adds to the one before, so an older file needs only its number raised. */
    if (earlier->version > 0 && earlier->version < RESULTS_FORMAT_VERSION &&
        !growing_file_set_byte(&run->file, earlier->version_offset, '0' + RESULTS_FORMAT_VERSION,
                               error))
        return false;
    results_write_terms(earlier, &run->terms, &text);
    if (!store(run, &text, error))
        return false;
    if (earlier->version > 0)
        announce_stored_games(run);
    if (path) {
        buffer_add_text(&run->report.sources, path);
        best_replays_record(&run->report.replays, &run->contest, path);
    } else if (folder) {
        record_for_report(run, folder);
    }
    run->finished = earlier->selected_count;
    run->report.rough_identities = earlier->lacks_identities;
    tournament_report_add_stored(&run->report, earlier, STORED_WITHOUT_GAP);
    return true;
}

static JobKind kind_of_game(const void *context, long index)
{
    const TournamentRun *run = context;
    if (results_has(&run->earlier, index))
        return JOB_SKIPPED;
    const Pairing pairing = schedule_pairing(&run->terms.schedule, index);
    for (int seat = 0; seat < run->terms.schedule.seats; seat++)
        if (contest_job_kind(run->arguments, &run->roster.pilots[pairing.pilots[seat]]) ==
            JOB_SERIAL)
            return JOB_SERIAL;
    return JOB_PARALLEL;
}

static bool play_game(const void *context, long index, void *result, Error *error)
{
    const TournamentRun *run = context;
    const Pairing pairing = schedule_pairing(&run->terms.schedule, index);
    PlayedGame *played = result;
    char draft[FILE_PATH_SIZE];
    Buffer replay = {0};
    ContestGame game = {pairing.seed, .replay_path = best_replays_draft(&run->report.replays, index,
                                                                        pairing, draft)};
    for (int seat = 0; seat < run->terms.schedule.seats; seat++) {
        game.pilots[seat] = run->roster.pilots[pairing.pilots[seat]];
        utf8_append(game.label, sizeof game.label, "%c%d", seat ? 'v' : '-',
                    run->terms.pilots[pairing.pilots[seat]].number);
    }
    *played = (PlayedGame){pairing};
    if (!contest_play(&run->contest, &game, played, error))
        return false;
    played->key = results_key(&run->terms, played);
    if (played->replay[0] && file_read(played->replay, &replay, error))
        played->replay_hash = results_hash_replay(&replay);
    buffer_free(&replay);
    return true;
}

static void draw_live(TournamentRun *run)
{
    live_standings_draw(&run->live, run->preview.of ? &run->preview : &run->report.tournament,
                        run->finished);
}

static bool keep_result(void *context, long index, const void *result, Error *error)
{
    TournamentRun *run = context;
    Buffer text = {0};
    (void)index;
    results_write_game(&run->terms, result, &text);
    if (!store(run, &text, error))
        return false;
    run->finished++;
    draw_live(run);
    return true;
}

/* Prints only the first fault of each kind, since the standings count the rest. */
static void report_conduct(TournamentRun *run, const PlayedGame *played, int seat)
{
    const ContestResult *result = &played->result;
    const int pilot = played->pairing.pilots[seat];
    const bool forfeit_is_new =
        faults_forfeit_is_new(&run->report.tournament.of[pilot].faults, &result->conduct[seat]);
    if (forfeit_is_new || contest_has_warning(&result->conduct[seat], run->warned[pilot]))
        live_standings_erase(&run->live);
    contest_warn(result, seat, &run->roster.pilots[pilot], &run->warned[pilot]);
    if (forfeit_is_new)
        contest_report_forfeit(result, seat, &run->roster.pilots[pilot]);
}

static bool collect_result(void *context, long index, const void *result, Error *error)
{
    TournamentRun *run = context;
    const PlayedGame *played = result;
    (void)error;
    tournament_report_add_stored(&run->report, &run->earlier, index);
    for (int seat = 0; seat < run->terms.schedule.seats; seat++)
        report_conduct(run, played, seat);
    tournament_report_add(&run->report, index, played);
    if (run->preview.of)
        tournament_add(&run->preview, played->pairing, &played->result);
    tournament_report_add_stored(&run->report, &run->earlier, STORED_WITHOUT_GAP);
    return true;
}

static bool is_complete(const void *context)
{
    const TournamentRun *run = context;
    return tournament_is_complete(&run->report.tournament);
}

static void start_preview(TournamentRun *run)
{
    const TournamentReport *report = &run->report;
    PlayedGame played;
    Error ignored;
    if (!run->live.on || report->tournament.sprt ||
        report->stored_added == run->earlier.selected_count ||
        !tournament_start(&run->preview, run->terms.schedule, run->roster.pilots, NULL, &ignored))
        return;
    for (long i = 0; i < run->earlier.selected_count; i++) {
        results_read(&run->earlier, i, &played);
        tournament_add(&run->preview, played.pairing, &played.result);
    }
}

static bool play_missing_games(TournamentRun *run, Error *error)
{
    const Batch batch = {
        .count = is_complete(run) ? 0 : schedule_games(&run->terms.schedule),
        .workers = options_int(run->arguments, OPTION_JOBS, batch_processors()),
        .result_size = sizeof(PlayedGame),
        .context = run,
        .work = play_game,
        .collect = collect_result,
        .kind = kind_of_game,
        .keep = keep_result,
        .enough = is_complete,
    };
    contest_announce_confinement(&run->contest);
    run->live = live_standings_start(run->finished);
    start_preview(run);
    draw_live(run);
    const bool ran = batch_run(&batch, error);
    live_standings_erase(&run->live);
    tournament_report_add_stored(&run->report, &run->earlier, STORED_ALL);
    return ran && (is_complete(run) || error_set(error, "interrupted after %ld of %ld games",
                                                 run->finished, batch.count));
}

static bool give_out(TournamentRun *run, Error *error)
{
    if (!tournament_report_finish(&run->report, error))
        return false;
    const bool given = tournament_report_give_out(&run->report, error);
    if (!given && !error->message[0])
        error_set(error, "standard output was closed");
    if (is_complete(run))
        best_replays_prune(&run->report.replays, &run->earlier);
    return given;
}

/* Plays the remaining games. The standings so far are printed even after a failure or a signal. */
static bool play_all(TournamentRun *run, Error *error)
{
    const Tournament *tournament = &run->report.tournament;
    Error ignored = {0};
    bool done = play_missing_games(run, error);
    if (run->finished > 0 || signals_ending())
        done = give_out(run, done ? error : &ignored) && done;
    if (!done && run->finished > 0 && run->file.path) /* its best games stay with the file */
        run->report.replays.temporary = false;
    if (run->safety_copy[0] && (done || run->finished == 0))
        remove(run->safety_copy);
    else if (!done && run->file.path && run->safety_copy[0])
        utf8_append(error->message, ERROR_SIZE,
                    "; `spaceballs standings` prints the table, and the same command goes on with "
                    "--results %s",
                    run->safety_copy);
    else if (!done && run->file.path)
        utf8_append(error->message, ERROR_SIZE, "; the same command goes on from there");
    return done && tournament_check_starts(tournament, error);
}

bool tournament_command(const Arguments *arguments, Error *error)
{
    const char *path = arguments->text[OPTION_RESULTS];
    TournamentRun *run = calloc(1, sizeof *run);
    if (!run)
        return error_system(error, "cannot start");
    run->arguments = arguments;
    bool done = open_contest(run, error);
    if (done)
        set_terms(run);
    done =
        done && (!path || open_results_file(run, path, error)) && select_stored_games(run, error) &&
        tournament_report_start(&run->report, arguments, &run->terms, run->roster.pilots, error) &&
        resume(run, error) && play_all(run, error);
    /* The results file's lock keeps other runs away until the best games' folder is tidy. */
    tournament_report_close(&run->report);
    if (run->file.path)
        growing_file_close(&run->file);
    tournament_free(&run->preview);
    results_close(&run->earlier);
    buffer_free(&run->stored);
    contest_close(&run->contest);
    free(run);
    return done;
}
