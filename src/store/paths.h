/* The paths of the settings file and the state folder, by the XDG base directory rules. */
#pragma once

#include "os/file.h"

typedef struct {
    bool stores_nothing;         /* no file is read or written, and that is no failure */
    char config[FILE_PATH_SIZE]; /* the settings file; empty if there is no home */
    char state[FILE_PATH_SIZE];  /* the folder of saves and scores; empty if there is no home */
    size_t max_replay_bytes;     /* the limit on an automatic replay; 0 for FILE_MAX_BYTES */
} Paths;

void paths_find(Paths *paths);

/* Makes the path of the file or folder `name` in the state folder. */
bool paths_state(const Paths *paths, const char *name, char out[FILE_PATH_SIZE], Error *error);
