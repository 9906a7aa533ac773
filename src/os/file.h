/* Files and paths: reading one whole in bounded memory, and writing all bytes. */
#pragma once

#include "text/buffer.h"
#include "text/reader.h"

/* Begins the name of each draft and lock file. */
#define FILE_TEMPORARY_PREFIX ".spaceballs-"

enum { FILE_MAX_BYTES = 64 << 20, FILE_PATH_SIZE = 4096 };

/* Appends the file to `text`. On failure errno tells a missing file (ENOENT) from the rest. */
bool file_read(const char *path, Buffer *text, Error *error);

/* The same from a descriptor that blocks. `path` is for messages. */
bool file_read_from(int fd, const char *path, Buffer *text, Error *error);

static inline Source file_source(const char *path, const Buffer *text)
{
    return (Source){path, buffer_text(text), text->size};
}

bool file_exists(const char *path);

/* Whether `path` still names the file that is open as `fd`. */
bool file_still_has_name(int fd, const char *path);

/* Waits for an exclusive lock, which lasts until `fd` is closed. NFS grants one only if `fd` is
 * open for writing. Returns false if the previous holder has removed the file from `path`. */
bool file_lock(int fd, const char *path);

/* Writes every byte to a blocking descriptor. */
bool file_write_all(int fd, const char *bytes, size_t count);

/* The clock_date() of its last change; 0 if there is no such file. */
double file_changed_at(const char *path);

/* Whether it is an ordinary file that is not empty. */
bool file_has_content(const char *path);

/* Opens it empty, for writing; -1 on failure. What must stay whole needs os/atomic_file.h. */
int file_create(const char *path, Error *error);

/* With no links in it. The file must exist. */
bool file_absolute_path(const char *path, char out[FILE_PATH_SIZE], Error *error);

/* The same place, named from the root and with no slash at its end. It need not exist. */
bool file_from_root(const char *path, char out[FILE_PATH_SIZE], Error *error);

/* The path without its last name. */
void file_folder_of(const char *path, char out[FILE_PATH_SIZE]);

/* snprintf for a path, which fails where it would cut. */
bool file_path(char out[FILE_PATH_SIZE], Error *error, const char *format, ...) PRINTF_LIKE(3, 4);
