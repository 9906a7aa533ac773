#include "cli/contest.h"

#include "cli/headless.h"
#include "cli/pilot_name.h"
#include "games/registry.h"
#include "os/folder.h"
#include "os/signals.h"
#include "store/recorder.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_TIMEOUT_MS = 1000 };

bool contest_open(ContestOptions *contest, const Arguments *arguments, Pilot *pilots, Error *error)
{
    Warnings warnings = {0};
    *contest = (ContestOptions){
        .game = registry_default(),
        .seed = options_seed(arguments),
        .timeout_ms = options_int(arguments, OPTION_TIMEOUT, DEFAULT_TIMEOUT_MS),
        .log_folder = arguments->text[OPTION_LOG_DIR],
        .record_folder = arguments->text[OPTION_RECORD_DIR],
    };
    for (int i = 0; i < arguments->word_count; i++) {
        if (!pilot_parse(&pilots[i], contest->game, arguments->words[i], error))
            return false;
        if (pilots[i].kind == PILOT_PERSON)
            return error_usage(error, "pilot `you` needs a screen; use `spaceballs duel`");
    }
    if (!map_file_open(&contest->map, contest->game->maps, arguments->text[OPTION_ARENA], &warnings,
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

static bool play_recorded(Session *session, const char *folder, const char *stem, Result *result,
                          Error *error)
{
    char path[FILE_PATH_SIZE];
    Error failure;
    Recording recording = {.error = &failure};
    bool played = file_path(path, error, "%s/%s.replay", folder, stem) &&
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

bool contest_play(const ContestOptions *contest, uint64_t seed, const char *label,
                  const Pilot pilots[CONTEST_SEATS], Result *result, Error *error)
{
    Session session;
    char stem[2 * CONTEST_LABEL_SIZE];
    char logs[CONTEST_SEATS][FILE_PATH_SIZE];
    const Setup setup = {contest->game, .seed = seed, .map = contest->map.source, .rounds = 1,
                         .pilots = {pilots[0], pilots[1]}};
    bool played = session_start(&session, &setup, error);
    snprintf(stem, sizeof stem, "seed-%" PRIu64 "%s", seed, label);
    for (int seat = 0; played && seat < CONTEST_SEATS; seat++) {
        played = !contest->log_folder ||
                 file_path(logs[seat], error, "%s/%s-%s.log", contest->log_folder, stem,
                           contest->game->seats.names[seat]);
        session.seats[seat].options = (ProgramOptions){
            .timeout_ms = contest->timeout_ms, .log_path = contest->log_folder ? logs[seat] : NULL};
    }
    if (contest->record_folder)
        played = played && play_recorded(&session, contest->record_folder, stem, result, error);
    else
        played = played && match_play(&session, (StepObserver){0}, result, error);
    session_close(&session);
    return played;
}

void contest_report_forfeits(const Result *result)
{
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        if (result->forfeits[seat].message[0])
            fprintf(stderr, "spaceballs: seed %" PRIu64 ", tick %d: forfeit: %s\n",
                    result->report.seed, result->report.ticks + 1, result->forfeits[seat].message);
}
