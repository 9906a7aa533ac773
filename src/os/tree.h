/* A folder with all that is beneath it. Nothing here follows a symbolic link, and a file that goes
 * away meanwhile is no failure. */
#pragma once

#include "text/error.h"

#include <stdint.h>

/* Returns the total size of the ordinary files at or beneath the path; 0 if it does not exist. */
int64_t tree_bytes(const char *path);

bool tree_remove(const char *path, Error *error);

/* Each copied file is synced, and keeps its time of change. Drafts and lock files are left out. */
bool tree_copy(const char *from, const char *to, Error *error);
