/* Work that may be slow, such as syncing a file or waiting for a lock, done by a copy of this
 * process. The copy sees our memory as it was when the work began, so nothing has to be handed over
 * or kept still. It is out of the terminal's reach, and finishes even if we are killed. */
#pragma once

#include "os/poll_set.h"
#include "text/error.h"

typedef struct {
    /* Only its result, `value` and the error come back. */
    bool (*work)(void *context, int *value, Error *error);
    void *context;
    int fd; /* the one descriptor that it needs, or 0; the copy closes all others */
} BackgroundJob;

typedef struct {
    bool done;
    int value;
    Error error; /* why the job failed; a job that succeeds may leave a notice here */
} BackgroundResult;

/* Jobs that run one after another. Starts as {0}. */
typedef struct {
    bool busy;    /* a result is yet to be taken */
    long process; /* of the latest job; 0 if it has ended */
    int pipe;
    BackgroundResult result;
} Background;

/* The job starts once those before it have ended, and their failure counts as its own. If no
 * process can be had, it is done here and now. */
void background_start(Background *background, BackgroundJob job);

/* Waits at most `seconds`, which may be 0 or infinite, for the latest job's result. */
bool background_take(Background *background, double seconds, BackgroundResult *result);
void background_add_polls(const Background *background, PollSet *polls);

/* Leaves the jobs to finish by themselves, unheard. */
void background_detach(Background *background);

/* Does the job in a copy of this process, and waits for its result. If it is done, the copy goes on
 * to `serve` with the same context, for as long as it likes and whatever becomes of us. */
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
