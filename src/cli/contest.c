#include "cli/contest.h"

#include "cli/headless.h"
#include "cli/latest_save.h"
#include "games/registry.h"
#include "os/folder.h"
#include "os/signals.h"
#include "store/recorder.h"
#include "store/save.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_TIMEOUT_MS = 1000 };

/* Keeps the save as text, from which each game reads a session of its own. */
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
        .game = registry_default(),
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
                          Result *result, Error *error)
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

/* From a save, just as `resume` would with those pilots. */
static bool start(const ContestOptions *contest, const ContestGame *game, Session *session,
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

bool contest_play(const ContestOptions *contest, const ContestGame *game, Result *result,
                  Error *error)
{
    Session session;
    char logs[CONTEST_SEATS][FILE_PATH_SIZE];
    bool played = start(contest, game, &session, error);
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

static Error blame(const Result *result, int seat, const Pilot *pilot, const char *what)
{
    Error blamed;
    error_set(&blamed, "%s pilot `%.200s`: %s", result->game->seats.names[seat], pilot_label(pilot),
              what);
    return blamed;
}

void contest_report_forfeit(const Result *result, int seat, const Pilot *pilot)
{
    const Error blamed = blame(result, seat, pilot, result->conduct[seat].why.message);
    fprintf(stderr, "spaceballs: seed %" PRIu64 ", tick %d: forfeit: %s\n", result->report.seed,
            result->report.ticks + 1, blamed.message);
}

void contest_report_surplus(const Result *result, int seat, const Pilot *pilot)
{
    const Error blamed = blame(result, seat, pilot, CONDUCT_SURPLUS_WARNING);
    fprintf(stderr, "spaceballs: seed %" PRIu64 ": warning: %s\n", result->report.seed,
            blamed.message);
}
