/* Writing a file so that, whatever happens, it holds either all of the old text or all of the new.
 * The text goes to a draft, a hidden file beside it, which is synced and then renamed into place.
 */
#pragma once

#include "os/file.h"

typedef struct {
    int fd;         /* -1 once the file is committed or abandoned */
    bool published; /* the draft has been renamed to `target` */
    char target[FILE_PATH_SIZE];
    char hidden[FILE_PATH_SIZE]; /* the draft's path, until it is published */
} AtomicFile;

/* A symbolic link is written through, even if it dangles. The old file's permissions are kept. */
bool atomic_file_open(AtomicFile *file, const char *path, Error *error);

/* Appends the text. A failure abandons the file. */
bool atomic_file_add(AtomicFile *file, const Buffer *text, Error *error);

enum { ATOMIC_FILE_MAX_TAIL = 256 };

/* Writes the text at the offset `keep_bytes`, in one write, and cuts off what lies beyond it. After
 * a failure the file is still open and as it was, if its tail had at most ATOMIC_FILE_MAX_TAIL
 * bytes. */
bool atomic_file_replace_tail(AtomicFile *file, size_t keep_bytes, const Buffer *text,
                              Error *error);

/* Renames the draft into place without syncing or closing it, so that what has been written and
 * what follows outlive a kill. A failure abandons the file. */
bool atomic_file_publish(AtomicFile *file, Error *error);

/* Syncs the file, publishes it unless that has been done, and closes it. A failure abandons it. */
bool atomic_file_commit(AtomicFile *file, Error *error);

/* Closes the file, and removes it unless it has been published. */
void atomic_file_abandon(AtomicFile *file);

/* Opens, fills and commits a file, for a text that is ready. */
bool atomic_file_write(const char *path, const Buffer *text, Error *error);

/* Removes the drafts that killed processes left in a folder. */
void atomic_file_sweep(const char *folder);

/* Calls folder_lock() on the file's folder and sweeps it, before a file is read and written back.
 */
int atomic_file_lock(const char *path, Error *error);
void atomic_file_unlock(const char *path, int *lock);
