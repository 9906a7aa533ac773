/* File descriptors: pipes, flags, reading and closing. The program has one thread, so no fork can
 * come between opening a descriptor and setting its flags. */
#pragma once

#include "text/buffer.h"

#include <stdbool.h>
#include <stddef.h>

enum { DESCRIPTOR_INPUT, DESCRIPTOR_OUTPUT, DESCRIPTOR_ERROR };

/* A pipe that other programs do not inherit. Both ends block. */
bool descriptor_pipe(int ends[2]);

bool descriptor_set_close_on_exec(int fd); /* sets close-on-exec */
bool descriptor_set_nonblocking(int fd);

/* The number of bytes read; 0 at the end, and -1 if there are none yet or on failure. */
long descriptor_read(int fd, void *bytes, size_t size);

/* Closes `*fd` unless it is -1, and sets it to -1. Preserves errno. */
void descriptor_close(int *fd);

bool descriptor_is_terminal(int fd);

/* Opens whichever standard stream is closed, since a file opened in its place would get that
 * stream's output. */
void descriptor_open_standard_streams(void);

/* A stream is a non-blocking descriptor that carries lines, in bounded memory. */

typedef enum { STREAM_OK, STREAM_WAITING, STREAM_CLOSED, STREAM_OVERFLOW } StreamStatus;

/* Writes as much of `pending` as the descriptor takes, and drops that part. Returns STREAM_OK once
 * the buffer is empty. */
StreamStatus stream_send(int fd, Buffer *pending);

/* Reads once, and appends what came to `received`. */
StreamStatus stream_receive(int fd, Buffer *received);

/* Takes the next line from `received`, reading more if needed, and drops its line ending.
 * A line that does not fit, or holds a zero byte, is STREAM_OVERFLOW. */
StreamStatus stream_line(int fd, Buffer *received, char *line, size_t size);
