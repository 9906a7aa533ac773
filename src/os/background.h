/* Background jobs: work that may be slow, such as syncing a file or waiting for a lock, done by a
 * forked process. The job sees our memory as it was at the fork, so it needs no copy or mutex. It
 * gets no signal from the terminal, and finishes even if we are killed. */
#pragma once

#include "os/poll_set.h"
#include "text/error.h"

typedef struct {
    /* Only the return value, `value` and `error` come back to the parent. */
    bool (*work)(void *context, int *value, Error *error);
    void *context;
    int fd; /* the one descriptor that the job needs, or 0; all others are closed */
} BackgroundJob;

typedef struct {
    bool done;
    int value;
    Error error; /* why the job failed; a job that succeeds may leave a notice here */
} BackgroundResult;

/* Jobs that run one after another. Starts as {0}. */
typedef struct {
    bool busy;    /* a result is yet to be taken */
    long process; /* the latest job's process id; 0 if the job has ended */
    int pipe;
    BackgroundResult result;
} Background;

/* Keeps that descriptor open in every later job and server too, such as one that holds a lock. */
void background_pass_on(int fd);

/* The job starts when the earlier ones have ended, and fails if one of them has failed. If fork()
 * fails, the job runs at once in this process. */
void background_start(Background *background, BackgroundJob job);

/* Waits at most `seconds`, which may be 0 or infinite, for the latest job's result. */
bool background_take(Background *background, double seconds, BackgroundResult *result);
void background_add_polls(const Background *background, PollSet *polls);

/* Leaves the jobs to finish by themselves, and discards their results. */
void background_detach(Background *background);

/* Runs the job in a forked process, and waits for its result. If the job succeeds, that process
 * then calls `serve` with the same context, and may outlive us. */
BackgroundResult background_serve(BackgroundJob job, void (*serve)(void *context));

/* A job that stores something, and that its owner starts again after each failure. Doing the job
 * twice must be harmless. Starts as {0}. */
typedef struct {
    Background background;
    int retry_seconds;  /* the wait after the latest try; 0 unless that try failed */
    double retry_at;    /* when the wait ends, by clock_now() */
    bool failed_before; /* the try before the latest one failed */
    bool last_try;      /* set by the owner: after a failure there will be no other try */
} RetriedJob;

/* How long quitting waits for such jobs. A job whose lock is free needs far less. */
enum { RETRIED_JOB_CLOSE_SECONDS = 1 };

void retried_job_start(RetriedJob *job, BackgroundJob work);

/* Calls background_take(), and schedules the next try if the result is a failure. */
bool retried_job_take(RetriedJob *job, double now, double seconds, BackgroundResult *result);

/* Whether the job is running, or waits for another try. */
bool retried_job_is_unfinished(const RetriedJob *job);

/* Whether the owner should start the job again. */
bool retried_job_is_due(const RetriedJob *job, double now);
void retried_job_add_polls(const RetriedJob *job, PollSet *polls);

/* Words the result that has just been taken; `what` names the thing stored, such as "your stars".
 * Returns whether the player needs to be told: of a first failure, a recovery or a final loss. */
bool retried_job_describe(const RetriedJob *job, const BackgroundResult *result, const char *what,
                          Error *notice);

/* Leaves a running job to finish by itself. Returns whether there was one, with a notice of it. */
bool retried_job_detach(RetriedJob *job, const char *what, Error *notice);
