/* A folder with all that is beneath it. Nothing here follows a symbolic link, and a file that goes
 * away meanwhile is no failure. */
#pragma once

#include "text/error.h"

#include <stdint.h>

typedef struct {
    int64_t bytes; /* of the ordinary files */
    long entries;  /* files, folders and links */
    long files;
    bool partial; /* some folder could not be read */
} TreeSize;

/* Measures all that is at or beneath the path, which is nothing if the path does not exist. */
TreeSize tree_size(const char *path);

/* Removes even what has been made read-only. */
bool tree_remove(const char *path, Error *error);

/* Each copied file is synced, and keeps its time of change. Drafts and lock files are left out.
 * Root reads as root, but writes as the owner of `owners_folder` unless that is NULL. */
bool tree_copy(const char *from, const char *to, const char *owners_folder, Error *error);
