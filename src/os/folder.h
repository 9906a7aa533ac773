/* Folders: making, listing and locking them. */
#pragma once

#include "os/file.h"

/* Makes the folder and any that are missing above it. */
bool folder_make(const char *path, Error *error);

/* Changes the working folder. */
bool folder_enter(const char *path, Error *error);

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
