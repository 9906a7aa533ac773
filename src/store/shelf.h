/* The folders in which saves and replays are kept by themselves. Every file gets a name of its
 * own, so games that run at once never write over each other. */
#pragma once

#include "store/places.h"

enum { SHELF_MAX_ITEMS = 120, SHELF_NAME_SIZE = 80 };

typedef struct {
    const char *folder;
    const char *extension;
    int capacity; /* beyond this, the oldest go */
} Shelf;

extern const Shelf SHELF_SAVES;
extern const Shelf SHELF_REPLAYS;
extern const Shelf SHELF_WATCHED; /* games without a person, which would crowd out the others */

typedef struct {
    char name[SHELF_NAME_SIZE];
    double time;
} ShelfItem;

typedef struct {
    char folder[FILE_PATH_SIZE];
    ShelfItem items[SHELF_MAX_ITEMS]; /* newest first */
    int count;
} Listing;

/* A shelf that cannot be read is empty. */
void shelf_list(const Places *places, const Shelf *shelf, Listing *listing);
void shelf_item_path(const Listing *listing, int index, char out[FILE_PATH_SIZE]);

/* FOLDER/STEM-DATE-TIME-MICROSECONDS-PROCESS.EXTENSION. Looking for a free name would not do: a
 * replay takes its name only when it ends, and containers that share a home share process ids. */
bool shelf_fresh_name(const char *folder, const char *stem, const char *extension,
                      char out[FILE_PATH_SIZE], Error *error);

/* The same on a shelf, whose folder it makes. */
bool shelf_fresh_path(const Places *places, const Shelf *shelf, const char *stem,
                      char out[FILE_PATH_SIZE], Error *error);

/* Removes what is beyond the capacity, but only files that `is_sound` accepts: a damaged one, or
 * one from a newer version, is not ours to destroy. */
void shelf_prune(const Places *places, const Shelf *shelf, bool (*is_sound)(const char *path));
