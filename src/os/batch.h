/* Numbered jobs on several processes, with the results handed back in order, so that the output
 * never depends on how many there were. Memory does not grow with the number of jobs. */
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
    /* Optional: whether what has been collected makes the rest needless. */
    bool (*enough)(const void *context);
} Batch;

/* A signal that asks us to end cuts the batch short, which is no failure. */
bool batch_run(const Batch *batch, Error *error);

/* How many processors this process may use. */
int batch_processors(void);
