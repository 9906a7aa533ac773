/* A stdio stream that writes to a pipe which this process reads. It captures the output of a
 * library that can only write to a file. */
#pragma once

#include "text/buffer.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    int write_fd; /* the stream's descriptor */
    int read_fd;  /* the read end of the pipe */
    int capacity; /* writing more bytes than this between two collections blocks for ever */
} Capture;

bool capture_open(Capture *capture);
void capture_close(Capture *capture);

/* Appends the captured bytes to `out`, or drops them if `out` is NULL. */
void capture_collect(const Capture *capture, Buffer *out);
