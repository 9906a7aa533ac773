/* Runs numbered jobs on several processes. Results are collected in order, so the output never
 * depends on the number of processes. Memory does not grow with the number of jobs. */
#pragma once

#include "text/error.h"

#include <stddef.h>

enum { BATCH_MAX_WORKERS = 256 };

typedef struct {
    long count;
    int workers;
    size_t result_size;
    void *context;
    /* May run in another process: only the result, or the error, comes back. */
    bool (*work)(const void *context, long index, void *result, Error *error);
    bool (*collect)(void *context, long index, const void *result, Error *error);
    /* May be NULL. Returns true once the remaining jobs are not needed. */
    bool (*enough)(const void *context);
} Batch;

/* A signal that asks us to end cuts the batch short, which is no failure. */
bool batch_run(const Batch *batch, Error *error);

/* How many processors this process may use. */
int batch_processors(void);
