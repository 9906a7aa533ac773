/* Lines to and from a descriptor that must never block us, in bounded memory. */
#pragma once

#include "text/buffer.h"

typedef enum { STREAM_OK, STREAM_WAITING, STREAM_CLOSED, STREAM_OVERFLOW } StreamStatus;

/* Sends what it can and drops that from the buffer. STREAM_OK once the buffer is empty. */
StreamStatus stream_send(int fd, Buffer *pending);

/* Takes the next line from `received`, reading more if needed, and drops its line ending.
 * A line that does not fit, or holds a zero byte, is STREAM_OVERFLOW. */
StreamStatus stream_line(int fd, Buffer *received, char *line, size_t size);
