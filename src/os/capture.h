/* A stdio stream whose bytes come back to us, for a library that can only write to a file. */
#pragma once

#include "text/buffer.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    int written;  /* the stream's descriptor */
    int unread;   /* the other end of that pipe */
    int capacity; /* writing more bytes than this between two collections blocks for ever */
} Capture;

bool capture_open(Capture *capture);
void capture_close(Capture *capture);

/* Moves what has been written into `out`, or drops it if that is NULL. */
void capture_collect(const Capture *capture, Buffer *out);
