/* A file that is only ever added to, by one process at a time. */
#pragma once

#include "os/file.h"

typedef struct {
    int fd;
    const char *path;
    size_t size;
} GrowingFile;

/* Makes the file if need be, and reads it into `text`. Fails if another process has it open like
 * this. The path must outlive the file, which can be closed even if this fails. */
bool growing_file_open(GrowingFile *file, const char *path, Buffer *text, Error *error);

/* Drops all but the first `size` bytes. */
bool growing_file_cut(GrowingFile *file, size_t size, Error *error);

/* Fails rather than grow too large to read. What it has added survives a kill, though not always a
 * power cut: only closing syncs. */
bool growing_file_add(GrowingFile *file, const Buffer *text, Error *error);

void growing_file_close(GrowingFile *file);
