/* Runs numbered jobs on several processes. Results are collected in order, so the output never
 * depends on the number of processes. Memory does not grow with the number of jobs. */
#pragma once

#include "text/error.h"

#include <stddef.h>

enum { BATCH_MAX_WORKERS = 256 };

typedef enum {
    JOB_PARALLEL,
    JOB_SERIAL, /* it starts only once every earlier serial job has finished */
    JOB_SKIPPED,
} JobKind;

typedef struct {
    long count;
    int workers;
    size_t result_size;
    void *context;
    /* May run in another process: only the result, or the error, comes back. */
    bool (*work)(const void *context, long index, void *result, Error *error);
    bool (*collect)(void *context, long index, const void *result, Error *error);

    /* The rest may be NULL. */
    JobKind (*kind)(const void *context, long index);
    /* Is given each result as soon as its job has finished, and so in any order. With this, a batch
     * that is cut short also collects the jobs that finished behind an unfinished one. */
    bool (*keep)(void *context, long index, const void *result, Error *error);
    /* Returns true once the remaining jobs are not needed. */
    bool (*enough)(const void *context);
} Batch;

/* A signal that asks us to end cuts the batch short, which is no failure. */
bool batch_run(const Batch *batch, Error *error);

/* How many processors this process may use. */
int batch_processors(void);
