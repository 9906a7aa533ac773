/* The save that a command line names, where `latest` stands for the newest automatic one. */
#pragma once

#include "play/session.h"
#include "store/save_folder.h"

/* Which saves `latest` may stand for. */
typedef struct {
    const Game *game; /* NULL for any */
    bool shared;      /* only games that can be hosted */
} SaveFilter;

typedef struct {
    char path[FILE_PATH_SIZE]; /* empty if `latest` was not asked for */
    SavedFile file;
    bool newest; /* of all games' saves */
} LatestSave;

bool latest_save_load(const Paths *paths, const char *name, SaveFilter filter, LatestSave *latest,
                      Session *session, Error *error);
