/* Writing a file so that, whatever happens, it holds either all of the old text or all of the new.
 * The text goes to a hidden file beside it, which is synced and then renamed into place. */
#pragma once

#include "os/file.h"

typedef struct {
    int fd; /* -1 once it is committed or abandoned */
    char target[FILE_PATH_SIZE];
    char hidden[FILE_PATH_SIZE];
} AtomicFile;

/* A symbolic link is written through, even if it dangles. The old file's permissions are kept. */
bool atomic_file_open(AtomicFile *file, const char *path, Error *error);

/* A failure of either abandons the file. */
bool atomic_file_add(AtomicFile *file, const Buffer *text, Error *error);
bool atomic_file_commit(AtomicFile *file, Error *error);

void atomic_file_abandon(AtomicFile *file);

/* All of the above, for a text that is ready. */
bool atomic_file_write(const char *path, const Buffer *text, Error *error);

/* Removes the hidden files that killed processes left in a folder. */
void atomic_file_sweep(const char *folder);

/* For reading a file and writing it back: folder_lock() on its folder, which it also sweeps. */
int atomic_file_lock(const char *path, Error *error);
