/* Files and paths: reading a file whole in bounded memory, writing, locking and appending. */
#pragma once

#include "text/buffer.h"
#include "text/reader.h"

/* Begins the name of each draft and lock file. */
#define FILE_TEMPORARY_PREFIX ".spaceballs-"

enum { MEBIBYTE = 1 << 20, FILE_MAX_BYTES = 64 * MEBIBYTE, FILE_PATH_SIZE = 4096 };

/* Appends the file to `text`. On failure errno tells a missing file (ENOENT) from the rest. */
bool file_read(const char *path, Buffer *text, Error *error);

/* Like file_read(), with another limit than FILE_MAX_BYTES. */
bool file_read_up_to(const char *path, int max_mebibytes, Buffer *text, Error *error);

static inline Source file_source(const char *path, const Buffer *text)
{
    return (Source){path, buffer_text(text), text->size};
}

bool file_exists(const char *path);
bool file_is_folder(const char *path);

/* Whether the path's text is that of the folder, or of something beneath it. */
bool file_is_within(const char *path, const char *folder);

/* These return the end of a path: after its last slash, and from the last dot after that. */
const char *file_name_of(const char *path);
const char *file_extension_of(const char *path);

/* Returns TMPDIR, or else /tmp. */
const char *file_temporary_folder(void);

/* Makes a pattern for mkstemp() or mkdtemp() in that folder. */
void file_temporary_pattern(char out[FILE_PATH_SIZE]);

/* Whether `path` still names the file that is open as `fd`. */
bool file_still_has_name(int fd, const char *path);

/* Waits for an exclusive lock, which lasts until `fd` is closed. NFS grants one only if `fd` is
 * open for writing. Returns false if the previous holder has removed the file from `path`. */
bool file_lock(int fd, const char *path);

/* Writes every byte to a blocking descriptor. */
bool file_write_all(int fd, const char *bytes, size_t count);

/* Returns the clock_date() of the file's last change, or 0 if there is no such file. */
double file_changed_at(const char *path);

/* Whether the path names an ordinary file that is not empty. */
bool file_has_content(const char *path);

/* Creates or empties the file, and returns a descriptor for writing, or -1. A file that must never
 * be seen half written needs os/atomic_file.h. */
int file_create(const char *path, Error *error);

/* Makes an empty file, unless the name is taken (EEXIST). Only one process can succeed. */
bool file_claim(const char *path);

/* Makes the absolute path with every symbolic link resolved. The file must exist. */
bool file_absolute_path(const char *path, char out[FILE_PATH_SIZE], Error *error);

/* Makes the absolute path, with no slash at its end. Links are kept, and the file need not exist.
 */
bool file_from_root(const char *path, char out[FILE_PATH_SIZE], Error *error);

/* Makes the path of the folder that holds the file. */
void file_folder_of(const char *path, char out[FILE_PATH_SIZE]);

/* Formats a path like snprintf(), but fails if the path does not fit. */
bool file_path(char out[FILE_PATH_SIZE], Error *error, const char *format, ...) PRINTF_LIKE(3, 4);

/* Appends a line to a log that several processes write. A log that would exceed `max_bytes` is
 * first renamed to `older_path`. A line that cannot be written is dropped. */
void file_add_to_log(const char *path, const char *older_path, size_t max_bytes, const char *line);

enum { GROWING_FILE_MAX_MEBIBYTES = 1024 };

/* A file that one process at a time appends to. */
typedef struct {
    int fd;
    const char *path;
    size_t size;
} GrowingFile;

/* Makes the file if need be, locks it, and reads it into `text`. Fails if another process holds the
 * lock. `path` must outlive the file, which may be closed even after a failure. */
bool growing_file_open(GrowingFile *file, const char *path, Buffer *text, Error *error);

/* Drops all but the first `size` bytes. */
bool growing_file_cut(GrowingFile *file, size_t size, Error *error);

/* Appends the text, but fails rather than exceed the limit. The text survives a kill, but not
 * always a power cut, because only closing syncs. */
bool growing_file_add(GrowingFile *file, const Buffer *text, Error *error);

/* Replaces one byte, such as a version's digit. A kill cannot leave that half done. */
bool growing_file_set_byte(GrowingFile *file, size_t offset, char byte, Error *error);

void growing_file_close(GrowingFile *file);
