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
    Error error;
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
