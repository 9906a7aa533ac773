#include "arcade/submission.h"

#include "arcade/players.h"
#include "os/folder.h"

#include <string.h>

#define DRAFTS_FOLDER "drafts"
#define DRAFT_NAME DRAFTS_FOLDER "/replay" /* a placeholder: no file gets this name */

typedef struct {
    Submission *submission;
    const Session *session;
    const Limits *limits;
    const BoardResult *result; /* NULL if the job is to rate `round` */
    const RatedRound *round;
} Job;

bool submission_start(Submission *submission, const Session *session, const Limits *limits,
                      Error *error)
{
    const Paths paths = players_paths(0, limits);
    submission_abandon(submission);
    return folder_make(DRAFTS_FOLDER, error) &&
           recorder_start_kept(&submission->recorder, &paths, DRAFT_NAME, session, error);
}

bool submission_step(Submission *submission, const Session *session, Error *error)
{
    const bool recorded = recorder_is_full(&submission->recorder)
                              ? error_set(error, "its replay has grown too large")
                              : recorder_step(&submission->recorder, session, error);
    if (!recorded)
        submission_abandon(submission);
    return recorded;
}

bool submission_resume(Submission *submission, Replay *ticket, const Session *session,
                       const Limits *limits, Error *error)
{
    bool recorded = submission_start(submission, &ticket->session, limits, error);
    while (recorded && replay_step(ticket))
        recorded = submission_step(submission, &ticket->session, error);
    if (recorded && !(ticket->ended && session_hash(&ticket->session) == session_hash(session))) {
        submission_abandon(submission);
        return error_set(error, "the record of its first part is damaged");
    }
    return recorded;
}

void submission_abandon(Submission *submission)
{
    recorder_abandon(&submission->recorder);
}

static bool check_and_store(void *context, int *rank, Error *error)
{
    const Job *job = context;
    Buffer text = {0};
    bool done = recorder_copy(&job->submission->recorder, job->session, &text, error);
    recorder_abandon(&job->submission->recorder);
    const Source replay = file_source("its replay", &text);
    done = done && (job->result ? results_enter(job->result, replay, job->limits, rank, error)
                                : results_rate(job->round, replay, job->limits, error));
    for (int seat = 0; done && !job->result && seat < RATING_SEATS; seat++)
        visitors_wake_player(job->round->players[seat]);
    buffer_free(&text);
    atomic_file_sweep(DRAFTS_FOLDER);
    return done;
}

static void start_job(Job job)
{
    Recorder *recorder = &job.submission->recorder;
    if (!recorder->active)
        return;
    background_start(&job.submission->writer,
                     (BackgroundJob){check_and_store, &job, recorder->file.fd});
    recorder_detach(recorder);
}

void submission_enter(Submission *submission, const Session *session, const BoardResult *result,
                      const Limits *limits)
{
    start_job((Job){submission, session, limits, result});
}

static const char RATING_TASK[] = "rate that round";

static void start_round(void *self, LiveGame *live)
{
    Referee *referee = self;
    Error error;
    if (!submission_start(&referee->submission, live->session, &referee->limits, &error))
        live_game_warn(live, RATING_TASK, &error);
}

static void record_step(void *self, LiveGame *live)
{
    Referee *referee = self;
    Error error;
    if (!submission_step(&referee->submission, live->session, &error))
        live_game_warn(live, RATING_TASK, &error);
}

static bool report_failure(void *self, LiveGame *live, double now)
{
    Referee *referee = self;
    BackgroundResult result;
    (void)now;
    if (background_take(&referee->submission.writer, 0, &result) && !result.done)
        live_game_warn(live, RATING_TASK, &result.error);
    return false;
}

static void add_polls(const void *self, const LiveGame *live, PollSet *polls)
{
    (void)live;
    background_add_polls(&((const Referee *)self)->submission.writer, polls);
}

/* `leaver` is NO_SEAT for a round that was played to its end. */
static void rate_round(void *self, LiveGame *live, int leaver)
{
    Referee *referee = self;
    RatedRound round = {.leaver = leaver};
    for (int seat = 0; seat < RATING_SEATS; seat++)
        for (const Visitor *each = referee->players; each < referee->players + RATING_SEATS; each++)
            if (strcmp(each->name, live->session->seats[seat].name) == 0)
                round.players[seat] = (int64_t)each->player;
    if (referee->submission.recorder.ticks > 0)
        start_job((Job){&referee->submission, live->session, &referee->limits, .round = &round});
}

static void rate_finished_round(void *self, LiveGame *live)
{
    rate_round(self, live, NO_SEAT);
}

static void close_referee(void *self, LiveGame *live)
{
    (void)live;
    submission_abandon(&((Referee *)self)->submission);
}

GameListener referee_listener(Referee *referee)
{
    static const ListenerType type = {start_round,
                                      record_step,
                                      rate_finished_round,
                                      .left = rate_round,
                                      .advance = report_failure,
                                      .add_polls = add_polls,
                                      .close = close_referee};
    const Visitor *players = referee->players;
    const bool rated =
        players[0].player && players[1].player && players[0].player != players[1].player;
    return (GameListener){rated ? &type : NULL, referee};
}
