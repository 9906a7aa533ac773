/* Files and paths: reading one whole in bounded memory, writing all bytes, and making folders. */
#pragma once

#include "text/buffer.h"
#include "text/reader.h"

enum { FILE_MAX_BYTES = 64 << 20, FILE_PATH_SIZE = 4096 };

/* Appends the file to `text`. On failure errno tells a missing file (ENOENT) from the rest. */
bool file_read(const char *path, Buffer *text, Error *error);

static inline Source file_source(const char *path, const Buffer *text)
{
    return (Source){path, buffer_text(text), text->size};
}

bool file_exists(const char *path);

/* Writes every byte to a blocking descriptor. */
bool file_write_all(int fd, const char *bytes, size_t count);

/* Makes the folder and any that are missing above it. */
bool file_make_folder(const char *path, Error *error);

/* snprintf for a path, which fails where it would cut. */
bool file_path(char out[FILE_PATH_SIZE], Error *error, const char *format, ...) PRINTF_LIKE(3, 4);
