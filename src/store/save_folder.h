/* The folders in which saves and replays are stored automatically. Every file gets a name of its
 * own, so games that run at once never write over each other. */
#pragma once

#include "store/paths.h"

enum { SAVE_FOLDER_MAX_ITEMS = 120, SAVE_FOLDER_NAME_SIZE = 80 };

typedef struct {
    const char *folder;
    const char *extension;
    int capacity; /* beyond this, the oldest go */
} SaveFolder;

extern const SaveFolder FOLDER_SAVES;
extern const SaveFolder FOLDER_REPLAYS;
extern const SaveFolder
    FOLDER_WATCHED; /* games without a person, which would crowd out the others */
extern const SaveFolder FOLDER_GHOSTS; /* the best run of each daily */

typedef struct {
    char name[SAVE_FOLDER_NAME_SIZE];
    double time;
} SavedFile;

typedef struct {
    char folder[FILE_PATH_SIZE];
    SavedFile items[SAVE_FOLDER_MAX_ITEMS]; /* newest first */
    int count;
} Listing;

/* A folder that cannot be read is empty. */
void save_folder_list(const Paths *paths, const SaveFolder *kind, Listing *listing);
void save_folder_item_path(const Listing *listing, int index, char out[FILE_PATH_SIZE]);

/* FOLDER/STEM-DATE-TIME-MICROSECONDS-PROCESS.EXTENSION. Looking for a free name would not do: a
 * replay takes its name only when it ends, and containers that share a home share process ids. */
bool save_folder_fresh_name(const char *folder, const char *stem, const char *extension,
                            char out[FILE_PATH_SIZE], Error *error);

/* The same in one of these folders, which it makes. */
bool save_folder_fresh_path(const Paths *paths, const SaveFolder *kind, const char *stem,
                            char out[FILE_PATH_SIZE], Error *error);

/* Removes what is beyond the capacity, but only files that `is_valid` accepts: a damaged one, or
 * one from a newer version, is not ours to destroy. */
void save_folder_prune(const Paths *paths, const SaveFolder *kind,
                       bool (*is_valid)(const char *path));
