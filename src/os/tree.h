/* A folder with all that is beneath it. Nothing here follows a symbolic link, and a file that goes
 * away meanwhile is no failure. */
#pragma once

#include "text/error.h"

#include <stdint.h>

/* Of its ordinary files; 0 if there is no such folder. A file's is its own size. */
int64_t tree_bytes(const char *path);

bool tree_remove(const char *path, Error *error);

/* Each copy is synced, and keeps its time of change. Hidden files are drafts, and are left out. */
bool tree_copy(const char *from, const char *to, Error *error);
