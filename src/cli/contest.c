#include "cli/contest.h"

#include "games/duel/duel.h"
#include "os/signals.h"
#include "store/recorder.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_TIMEOUT_MS = 1000 };

bool contest_open(Contest *contest, const Arguments *arguments, Pilot *pilots, Error *error)
{
    *contest = (Contest){
        .seed = options_seed(arguments),
        .timeout_ms = options_int(arguments, OPTION_TIMEOUT, DEFAULT_TIMEOUT_MS),
        .log_folder = arguments->text[OPTION_LOG_DIR],
        .record_folder = arguments->text[OPTION_RECORD_DIR],
    };
    for (int i = 0; i < arguments->word_count; i++) {
        if (!pilot_parse(&pilots[i], &DUEL_GAME, arguments->words[i], error))
            return false;
        if (pilots[i].kind == PILOT_PERSON)
            return error_usage(error, "pilot `you` needs a screen; use `spaceballs duel`");
    }
    if (!map_file_open(&contest->map, &DUEL_GAME, arguments->text[OPTION_ARENA], error))
        return false;
    if ((contest->record_folder && !file_make_folder(contest->record_folder, error)) ||
        (contest->log_folder && !file_make_folder(contest->log_folder, error)))
        return false;
    signals_catch_endings();
    return true;
}

void contest_close(Contest *contest)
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

bool contest_play(const Contest *contest, uint64_t seed, const char *label,
                  const Pilot pilots[SIDES], Result *result, Error *error)
{
    Session session;
    char stem[2 * CONTEST_LABEL_SIZE];
    char logs[SIDES][FILE_PATH_SIZE];
    const Setup setup = {.seed = seed, .rounds = 1, .map = contest->map.source};
    bool played = session_start(&session, &DUEL_GAME, &setup, pilots, error);
    snprintf(stem, sizeof stem, "seed-%" PRIu64 "%s", seed, label);
    for (int side = 0; played && side < SIDES; side++) {
        played =
            !contest->log_folder || file_path(logs[side], error, "%s/%s-%s.log",
                                              contest->log_folder, stem, DUEL_SIDE_NAMES[side]);
        session.seats[side].options = (ProgramOptions){
            .timeout_ms = contest->timeout_ms, .log_path = contest->log_folder ? logs[side] : NULL};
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
    for (int side = 0; side < SIDES; side++)
        if (result->forfeits[side].message[0])
            fprintf(stderr, "spaceballs: seed %" PRIu64 ", tick %d: forfeit: %s\n", result->seed,
                    result->ticks + 1, result->forfeits[side].message);
}
