/* The library: the levels, arenas, missions and challenges that a player has made or received. Each
 * is a plain file NAME.KIND in library/own or library/received of the state folder, so one that a
 * person puts there is in the library too.
 *
 * No file is ever written over, or removed to make room. No message names a path. */
#pragma once

#include "store/document.h"
#include "store/paths.h"

typedef enum { SHELF_OWN, SHELF_RECEIVED, SHELF_COUNT } Shelf;

extern const char *const SHELF_TITLES[SHELF_COUNT];

enum {
    /* Nothing is added to a shelf that would then have more files or bytes than these. They are
       low, since the library counts against an arcade's quota, which may be a megabyte. */
    SHELF_MAX_FILES = 120,
    SHELF_MAX_BYTES = 256 * 1024,
    LIBRARY_NAME_BYTES = 32, /* the longest name; a number that makes it unique is extra */
    LIBRARY_FILE_NAME_SIZE = 256,
};

typedef struct {
    Shelf shelf;
    DocumentKind kind;
    char name[SCHEMA_TEXT_SIZE]; /* printable */
    char file[LIBRARY_FILE_NAME_SIZE];
    double changed_at;
} LibraryItem;

/* Starts as {0}. */
typedef struct {
    LibraryItem *items; /* the player's own first, and on each shelf the newest first */
    int count;
    int left_out; /* the oldest files beyond SHELF_MAX_FILES, which a person has put there */
} Library;

/* Replaces the list by what the folders hold now. A folder that cannot be read is empty. */
void library_list(Library *library, const Paths *paths);
void library_free(Library *library);

bool library_path(const Paths *paths, const LibraryItem *item, char out[FILE_PATH_SIZE],
                  Error *error);

/* Replaces the document by the item's file, without checking that its text reads. */
bool library_load(const Paths *paths, const LibraryItem *item, Document *document, Error *error);

/* Makes up a name for a new map, such as amber-cove, which a friend's map is unlikely to have. For
 * a copy, the name of the `original` is the second word; otherwise that is NULL. */
void library_invent_name(uint64_t seed, const char *original, char out[SCHEMA_TEXT_SIZE]);

/* Makes an empty file for the document, under its name or one like it that neither shelf has, so
 * that no other terminal takes the same name. Fails if the shelf is full. */
bool library_claim(const Paths *paths, Shelf shelf, const Document *document, LibraryItem *item,
                   char path[FILE_PATH_SIZE], Error *error);

/* Deletes the item if its file holds nothing but a header. */
void library_delete_if_blank(const Paths *paths, const LibraryItem *item);

/* Puts the document on the shelf of received things, unless either shelf has its text already.
 * `item` tells where it is. Fails if the shelf is full. */
bool library_receive(const Paths *paths, const Document *document, LibraryItem *item, Error *error);

/* Puts a received save among the saves. Beyond SAVE_FOLDER_MAX_RECEIVED of them, the oldest goes.
 */
bool library_receive_save(const Paths *paths, const Buffer *text, char path[FILE_PATH_SIZE],
                          Error *error);

/* Fails if a file on either shelf has that name. Characters that do not suit a file's name become
 * dashes. */
bool library_rename(const Paths *paths, LibraryItem *item, const char *name, Error *error);
bool library_delete(const Paths *paths, const LibraryItem *item, Error *error);
