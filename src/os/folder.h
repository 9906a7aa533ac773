/* Folders: making, listing and locking them. */
#pragma once

#include "os/file.h"

/* Makes the folder and any that are missing above it. */
bool folder_make(const char *path, Error *error);

/* Makes it the working folder. */
bool folder_enter(const char *path, Error *error);

/* Calls `visit` for each ordinary file, with the clock_date() of its last change. A folder that
 * cannot be read is empty. */
void folder_list(const char *path, void (*visit)(void *context, const char *name, double changed),
                 void *context);

/* Makes the folder, and keeps other callers waiting until the descriptor is closed; -1 on failure.
 * It waits without limit, so call it in os/background.h. */
int folder_lock(const char *path, Error *error);
