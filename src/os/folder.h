/* Folders: making, listing and locking them. */
#pragma once

#include "os/file.h"

#include <stdint.h>

/* Makes the folder and any that are missing above it. */
bool folder_make(const char *path, Error *error);

/* Changes the working folder. */
bool folder_enter(const char *path, Error *error);

/* Returns the bytes that an ordinary account may still write to the folder's disk; INT64_MAX if
 * that is not known. */
int64_t folder_free_bytes(const char *path);

/* Calls `visit` for each ordinary file, with the clock_date() of its last change. A folder that
 * cannot be read is empty. */
void folder_list(const char *path, void (*visit)(void *context, const char *name, double changed),
                 void *context);

/* Adds the names of all the folder's entries to a list of texts, in the order of their bytes. */
bool folder_names(const char *path, Buffer *names, Error *error);

/* Makes the folder, and locks a hidden file in it. Returns a descriptor that holds the lock, or -1.
 * It waits without limit for other holders, so call it in a background job. */
int folder_lock(const char *path, Error *error);

/* Removes the hidden file and closes `*lock`. Does nothing if `*lock` is -1. */
void folder_unlock(const char *path, int *lock);

typedef enum { HOLD_SHARED, HOLD_ALONE, HOLD_ALONE_IF_FREE } FolderHold;

/* Locks the folder itself, or a file, which takes no room on the disk but does not work on NFS.
 * Returns a descriptor that holds the lock until every copy of it is closed, or -1. All but
 * HOLD_ALONE_IF_FREE wait without limit. */
int folder_hold(const char *path, FolderHold hold);
