/* The folders in which saves, replays and ghosts are stored automatically. Every file gets a name
 * of its own, so games that run at once never write over each other.
 *
 * A clock can be wrong, so files are not ordered by their times. A hidden file in each folder lists
 * them in the order in which they were last written. A file that is not in that list has appeared
 * since, and so is newer than any that is; only among such files do times decide. */
#pragma once

#include "store/paths.h"

enum { SAVE_FOLDER_MAX_ITEMS = 120, SAVE_FOLDER_NAME_SIZE = 80 };

/* A save that a friend has sent has a name with this start, until the player plays on from it. Such
 * saves take none of the folder's capacity, and have this limit of their own. */
#define SAVE_FOLDER_RECEIVED_PREFIX "received-"
enum { SAVE_FOLDER_MAX_RECEIVED = 20 };

bool save_folder_is_received(const char *name);

typedef struct {
    const char *folder;
    const char *extension;
    int capacity; /* beyond this many files, the oldest are removed */
} SaveFolder;

extern const SaveFolder FOLDER_SAVES;
extern const SaveFolder FOLDER_REPLAYS;
extern const SaveFolder FOLDER_WATCHED; /* replays without a person, so that they crowd out none */
extern const SaveFolder FOLDER_GHOSTS;  /* the best run of each daily */
extern const SaveFolder FOLDER_TICKETS; /* see store/ticket.h */

typedef struct {
    char name[SAVE_FOLDER_NAME_SIZE];
    double time; /* the clock_date() of its last change, to show to the player */
} SavedFile;

typedef struct {
    char folder[FILE_PATH_SIZE];
    SavedFile items[SAVE_FOLDER_MAX_ITEMS]; /* the most recently written first */
    int count;
} Listing;

/* A folder that cannot be read is listed as empty. */
void save_folder_list(const Paths *paths, const SaveFolder *kind, Listing *listing);
void save_folder_item_path(const Listing *listing, int index, char out[FILE_PATH_SIZE]);

/* Makes the path FOLDER/STEM-DATE-TIME-MICROSECONDS-PROCESS.EXTENSION. Looking for a free name
 * would not do, because the file is written later; and containers that share a home share process
 * ids. */
bool save_folder_fresh_name(const char *folder, const char *stem, const char *extension,
                            char out[FILE_PATH_SIZE], Error *error);

/* Makes the folder of that kind, and calls save_folder_fresh_name() for it. */
bool save_folder_fresh_path(const Paths *paths, const SaveFolder *kind, const char *stem,
                            char out[FILE_PATH_SIZE], Error *error);

/* Call after each write of a file in the folder, from a background job: it waits for a lock. Makes
 * the file at `written` the newest, and removes the oldest files beyond the capacity. Only files
 * that `is_valid` accepts are removed, so a damaged one or one from a newer version stays. */
void save_folder_mark_newest(const Paths *paths, const SaveFolder *kind, const char *written,
                             bool (*is_valid)(const char *path));
