#include "cli/contest.h"

#include "cli/game_options.h"
#include "cli/headless.h"
#include "cli/pilot_name.h"
#include "contest/tally.h"
#include "games/registry.h"
#include "os/batch.h"
#include "os/folder.h"
#include "os/signals.h"
#include "store/recorder.h"
#include "store/save.h"
#include "text/utf8.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_TIMEOUT_MS = 1000 };

/* Loads the save that --from names. It is kept as text, from which each game reads a session of
 * its own. */
static bool open_save(ContestOptions *contest, const Arguments *arguments, Error *error)
{
    const char *name = arguments->text[OPTION_FROM];
    const Game *game = contest->game;
    LatestSave latest = {0};
    Session session = {0};
    Paths paths;
    if (arguments->text[OPTION_SEED] || arguments->text[OPTION_ARENA])
        return error_usage(error, "--from takes the seed and the arena from the save");
    paths_find(&paths);
    bool opened = latest_save_load(&paths, name, (SaveFilter){game}, &latest, &session, error) &&
                  file_path(contest->save_path, error, "%s", latest.path[0] ? latest.path : name);
    if (opened && (session.game != game || session.seat_count != CONTEST_SEATS))
        opened = error_set(error, "%s: not a save of a %s for two", contest->save_path, game->name);
    if (opened && session_over(&session))
        opened = error_set(error, "%s: its round is over; expected a save from the middle of one",
                           contest->save_path);
    if (opened) {
        Report report;
        game->contest->report(session.state, &report);
        contest->seed = report.seed;
        save_write(&session, &contest->save);
    }
    session_close(&session);
    return opened;
}

bool contest_open(ContestOptions *contest, const Arguments *arguments, Error *error)
{
    Warnings warnings = {0};
    *contest = (ContestOptions){
        .game = registry_game_with(CAPABILITY_CONTEST),
        .seed = options_seed(arguments),
        .limits = {.timeout_ms = options_int(arguments, OPTION_TIMEOUT, DEFAULT_TIMEOUT_MS),
                   .budget_ms = options_int(arguments, OPTION_BUDGET, 0)},
        .log_folder = arguments->text[OPTION_LOG_DIR],
        .record_folder = arguments->text[OPTION_RECORD_DIR],
    };
    if ((arguments->text[OPTION_FROM] && !open_save(contest, arguments, error)) ||
        !map_file_open(&contest->map, contest->game->maps, arguments->text[OPTION_ARENA], &warnings,
                       error))
        return false;
    headless_warn(&warnings);
    if ((contest->record_folder && !folder_make(contest->record_folder, error)) ||
        (contest->log_folder && !folder_make(contest->log_folder, error)))
        return false;
    signals_catch_endings();
    return true;
}

void contest_close(ContestOptions *contest)
{
    map_file_close(&contest->map);
    buffer_free(&contest->save);
}

typedef struct {
    Recorder recorder;
    bool failed;
    Error *error;
} Recording;

static void record_step(void *context, const Session *session)
{
    Recording *recording = context;
    recording->failed =
        recording->failed || !recorder_step(&recording->recorder, session, recording->error);
}

bool contest_replay_path(const ContestOptions *contest, const ContestGame *game,
                         char path[FILE_PATH_SIZE], Error *error)
{
    return file_path(path, error, "%s/seed-%" PRIu64 "%s.replay", contest->record_folder,
                     game->seed, game->label);
}

static bool play_recorded(const ContestOptions *contest, const ContestGame *game, Session *session,
                          ContestResult *result, Error *error)
{
    char path[FILE_PATH_SIZE];
    Error failure;
    Recording recording = {.error = &failure};
    bool played = contest_replay_path(contest, game, path, error) &&
                  recorder_start(&recording.recorder, path, session, error) &&
                  match_play(session, (StepObserver){record_step, &recording}, result, error) &&
                  recorder_finish(&recording.recorder, session, error);
    if (played && recording.failed) {
        *error = failure;
        played = false;
    }
    recorder_abandon(&recording.recorder);
    return played;
}

/* Starts a game from its seed or, with --from, from the save, as `resume` would with these
 * pilots. */
static bool start_session(const ContestOptions *contest, const ContestGame *game, Session *session,
                          Error *error)
{
    const Setup setup = {contest->game, .seed = game->seed, .map = contest->map.source, .rounds = 1,
                         .pilots = {game->pilots[0], game->pilots[1]}};
    if (!contest->save_path[0])
        return session_start(session, &setup, error);
    return save_read(session, file_source(contest->save_path, &contest->save), error) &&
           session_hand_over(session, 0, game->pilots[0], error) &&
           session_hand_over(session, 1, game->pilots[1], error);
}

bool contest_play(const ContestOptions *contest, const ContestGame *game, ContestResult *result,
                  Error *error)
{
    Session session;
    char logs[CONTEST_SEATS][FILE_PATH_SIZE];
    bool played = start_session(contest, game, &session, error);
    for (int seat = 0; played && seat < CONTEST_SEATS; seat++) {
        session.seats[seat].options = contest->limits;
        if (!contest->log_folder)
            continue;
        session.seats[seat].options.log_path = logs[seat];
        played = file_path(logs[seat], error, "%s/seed-%" PRIu64 "%s-%s.log", contest->log_folder,
                           game->seed, game->label, contest->game->seats.names[seat]);
    }
    if (contest->record_folder)
        played = played && play_recorded(contest, game, &session, result, error);
    else
        played = played && match_play(&session, (StepObserver){0}, result, error);
    session_close(&session);
    return played;
}

static Error message_about_pilot(const ContestResult *result, int seat, const Pilot *pilot,
                                 const char *what)
{
    Error about;
    error_set(&about, "%s pilot `%.200s`: %s", result->game->seats.names[seat], pilot_label(pilot),
              what);
    return about;
}

void contest_report_forfeit(const ContestResult *result, int seat, const Pilot *pilot)
{
    const Error about = message_about_pilot(result, seat, pilot, result->conduct[seat].why.message);
    fprintf(stderr, "spaceballs: seed %" PRIu64 ", tick %d: forfeit: %s\n", result->report.seed,
            result->report.ticks + 1, about.message);
}

void contest_report_surplus(const ContestResult *result, int seat, const Pilot *pilot)
{
    const Error about = message_about_pilot(result, seat, pilot, CONDUCT_SURPLUS_WARNING);
    fprintf(stderr, "spaceballs: seed %" PRIu64 ": warning: %s\n", result->report.seed,
            about.message);
}

/* A run of the `match` command. */
typedef struct {
    const Arguments *arguments;
    ContestOptions contest;
    Pilot pilots[CONTEST_SEATS];
    Tally tallies[CONTEST_SEATS];
    Forfeits forfeits[CONTEST_SEATS];
    bool warned_of_surplus[CONTEST_SEATS];
    uint64_t first_loss[CONTEST_SEATS]; /* the seed of each seat's first lost game */
    ContestResult latest;
} Match;

static bool play_game(const void *context, long index, void *result, Error *error)
{
    const Match *match = context;
    ContestGame game = {match->contest.seed, .pilots = {match->pilots[0], match->pilots[1]}};
    if (!match->contest.save_path[0])
        game.seed += (uint64_t)index;
    else if (index > 0)
        snprintf(game.label, sizeof game.label, "-%ld", index + 1);
    return contest_play(&match->contest, &game, result, error);
}

static void report_conduct(Match *match, const ContestResult *result, int seat)
{
    if (result->conduct[seat].surplus && !match->warned_of_surplus[seat]) {
        match->warned_of_surplus[seat] = true;
        contest_report_surplus(result, seat, &match->pilots[seat]);
    }
    if (result->conduct[seat].forfeit)
        contest_report_forfeit(result, seat, &match->pilots[seat]);
    forfeits_add(&match->forfeits[seat], result, seat);
}

static bool collect_result(void *context, long index, const void *played, Error *error)
{
    Match *match = context;
    const ContestResult *result = played;
    Buffer line = {0};
    (void)index;
    match->latest = *result;
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        report_conduct(match, result, seat);
        if (match->tallies[seat].verdicts[VERDICT_LOST] == 0)
            match->first_loss[seat] = result->report.seed;
        tally_add(&match->tallies[seat], result, seat);
    }
    if (match->arguments->text[OPTION_JSON])
        match_write_json(result, match->pilots, &line);
    return headless_print(&line, error);
}

/* Appends a space and then the text, quoted as one shell word. */
static void put_word(Buffer *out, const char *text)
{
    char clean[READER_MAX_LINE];
    utf8_format(clean, sizeof clean, "%s", text);
    buffer_put(out, " ");
    buffer_shell(out, clean);
}

static void put_watch_command(const Match *match, int loser, Buffer *out)
{
    const Game *game = match->contest.game;
    const char *map = match->arguments->text[OPTION_ARENA];
    const char *save = match->contest.save_path;
    buffer_printf(out, "\nWatch %s lose:\n  spaceballs %s", game->seats.names[loser],
                  save[0] ? "resume" : game->name);
    if (save[0])
        put_word(out, save);
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        buffer_printf(out, " --%s", game->seats.names[seat]);
        put_word(out, match->arguments->words[seat]);
    }
    if (map) {
        buffer_printf(out, " --%s", game->maps->kind);
        put_word(out, map);
    }
    if (!save[0])
        buffer_printf(out, " --seed %" PRIu64 " --rounds 1", match->first_loss[loser]);
}

/* `tally` is the first seat's, so its losses are the second seat's wins. */
static void put_verdicts(const Game *game, const Tally *tally, Buffer *out)
{
    for (int verdict = 0; verdict < VERDICTS; verdict++) {
        const long count = tally->verdicts[verdict];
        char label[SEAT_NAME_SIZE] = "drawn";
        if (verdict != VERDICT_DRAWN)
            utf8_format(label, sizeof label, "%s won", game->seats.names[verdict == VERDICT_LOST]);
        buffer_printf(out, "  %-8s %6ld %6.1f%%%s", label, count,
                      100.0 * (double)count / (double)tally->games, count ? "   " : "");
        tally_write_endings(tally, game->contest->endings, (Verdict)verdict, out);
        buffer_put(out, "\n");
    }
}

static void put_heading(const Match *match, Buffer *out)
{
    const Report *last = &match->latest.report;
    const long games = match->tallies[0].games;
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        buffer_printf(out, "%s%s", seat ? ", " : "", match->contest.game->seats.names[seat]);
        put_word(out, pilot_label(&match->pilots[seat]));
    }
    if (games == 1)
        buffer_printf(out, ": seed %" PRIu64 ", %d ticks, %s\n\n", last->seed, last->ticks,
                      last->summary);
    else if (match->contest.save_path[0])
        buffer_printf(out, ": %ld games from one save\n\n", games);
    else
        buffer_printf(out, ": %ld games, seeds %" PRIu64 " to %" PRIu64 "\n\n", games,
                      match->contest.seed, last->seed);
}

static bool summarise(const Match *match, Error *error)
{
    const char *const *names = match->contest.game->seats.names;
    const Tally *first = &match->tallies[0];
    const Interval interval = tally_interval(first);
    Buffer text = {0};
    put_heading(match, &text);
    put_verdicts(match->contest.game, first, &text);
    if (first->seeds > 1)
        buffer_printf(&text, "\n%c%s scores %.1f%% (95%% interval: %.1f%% to %.1f%%).\n",
                      toupper(names[0][0]), names[0] + 1, 100 * tally_score(first),
                      100 * interval.low, 100 * interval.high);
    if (match->forfeits[0].count + match->forfeits[1].count > 0)
        buffer_put(&text, "\nForfeits:\n");
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        forfeits_write(&match->forfeits[seat], names[seat], &text);
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        if (match->tallies[seat].verdicts[VERDICT_LOST] > 0)
            put_watch_command(match, seat, &text);
    if (first->verdicts[VERDICT_DRAWN] < first->games)
        buffer_put(&text, "\n");
    return headless_print(&text, error);
}

static bool read_pilots(Match *match, Error *error)
{
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        if (!pilot_parse(&match->pilots[seat], registry_game_with(CAPABILITY_CONTEST),
                         match->arguments->words[seat], error) ||
            !pilot_check_headless(&match->pilots[seat], error))
            return false;
    return true;
}

bool contest_match_command(const Arguments *arguments, Error *error)
{
    Match match = {.arguments = arguments};
    const Batch batch = {
        .count = options_int(arguments, OPTION_GAMES, 1),
        .workers = options_int(arguments, OPTION_JOBS, 1),
        .result_size = sizeof(ContestResult),
        .context = &match,
        .work = play_game,
        .collect = collect_result,
    };
    Error ignored;
    bool done = read_pilots(&match, error) && contest_open(&match.contest, arguments, error) &&
                batch_run(&batch, error);
    /* The games that were finished are summed up even after a failure or a signal. */
    if (!arguments->text[OPTION_JSON] && match.tallies[0].games > 0)
        done = summarise(&match, done ? error : &ignored) && done;
    if (done && signals_ending())
        done = error_set(error, "interrupted after %ld of %ld games", match.tallies[0].games,
                         batch.count);
    contest_close(&match.contest);
    return done;
}
