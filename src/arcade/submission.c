#include "arcade/submission.h"

#include "arcade/players.h"
#include "arcade/visitors.h"
#include "os/folder.h"

#define DRAFTS_FOLDER "drafts"
#define NAME DRAFTS_FOLDER "/replay" /* a placeholder: no file gets this name */

typedef struct {
    Submission *submission;
    const Session *session;
    const Limits *limits;
    const BoardResult *result; /* or else: */
    const RatedRound *round;
} Job;

bool submission_start(Submission *submission, const Session *session, const Limits *limits,
                      Error *error)
{
    const Paths paths = players_paths(0, limits);
    submission_abandon(submission);
    return folder_make(DRAFTS_FOLDER, error) &&
           recorder_start_kept(&submission->recorder, &paths, NAME, session, error);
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

void submission_abandon(Submission *submission)
{
    recorder_abandon(&submission->recorder);
}

static bool submit(void *context, int *rank, Error *error)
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
    background_start(&job.submission->writer, (BackgroundJob){submit, &job, recorder->file.fd});
    recorder_detach(recorder);
}

void submission_enter(Submission *submission, const Session *session, const BoardResult *result,
                      const Limits *limits)
{
    start_job((Job){submission, session, limits, result});
}

void submission_rate(Submission *submission, const Session *session, const RatedRound *round,
                     const Limits *limits)
{
    start_job((Job){submission, session, limits, .round = round});
}
