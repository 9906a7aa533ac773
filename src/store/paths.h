/* The paths of the settings file and the state folder, by the XDG base directory rules. */
#pragma once

#include "os/file.h"

typedef struct {
    bool stores_nothing;         /* nothing is to be read or kept, and that is no failure */
    char config[FILE_PATH_SIZE]; /* the settings file; empty if there is no home */
    char state[FILE_PATH_SIZE];  /* the folder of saves, replays and scores; likewise */
    size_t max_replay_bytes;     /* of one that is kept there; 0 for the limit of any file */
} Paths;

void paths_find(Paths *paths);

/* The path of something in the state folder. */
bool paths_state(const Paths *paths, const char *name, char out[FILE_PATH_SIZE], Error *error);
