/* Writing a file so that, whatever happens, it holds either all of the old text or all of the new.
 * The text goes to a hidden file beside it, which is synced and then renamed into place. */
#pragma once

#include "os/file.h"

typedef struct {
    int fd; /* -1 once it is committed or abandoned */
    char target[FILE_PATH_SIZE];
    char hidden[FILE_PATH_SIZE];
} Draft;

/* A symbolic link is written through, and the old file's permissions are kept. */
bool draft_open(Draft *draft, const char *path, Error *error);

/* A failure of either abandons the draft. */
bool draft_add(Draft *draft, const Buffer *text, Error *error);
bool draft_commit(Draft *draft, Error *error);

void draft_abandon(Draft *draft);

/* All of the above, for a text that is ready. */
bool draft_write(const char *path, const Buffer *text, Error *error);

/* Removes the drafts that killed processes left in a folder. */
void draft_sweep(const char *folder);

/* Makes the file's folder, and keeps other callers from updating any file in it until the
 * descriptor is closed. -1 on failure. */
int draft_lock(const char *path, Error *error);
