/* The files of the state folder that hold lists and that several processes update: `progress` and
 * `scores`. A damaged one is read line by line, and is set aside by the next update. */
#pragma once

#include "store/paths.h"
#include "text/schema.h"

typedef struct {
    const char *name;         /* the file's name, and the KIND in its header */
    int version;              /* the newest format version */
    const SchemaLine *schema; /* lists only */
    size_t size;              /* the bytes of the struct that the schema describes */
    /* Refuses values that the schema's ranges let through. May be NULL. */
    bool (*check)(const void *lines, Source source, Error *error);
    /* Adds lines that have been read to `data`. Fails only if `data` is full. */
    bool (*merge)(void *data, const void *lines, Error *error);
} StateFormat;

/* Merges every line that reads into `data`. `damage` gets the text's first fault, or an empty
 * message if there is none. Damage is no failure, but a newer format version is. */
bool state_file_read(const StateFormat *format, void *data, Source source, Error *damage,
                     Error *error);

/* Calls state_file_read() on the file, and changes nothing on disk. A missing file is empty. */
bool state_file_load(const StateFormat *format, void *data, const Paths *paths, Error *damage,
                     Error *error);

typedef struct {
    void (*apply)(void *data, void *context); /* may be NULL */
    void *context;
} StateChange;

/* Merges the file into `data`, applies the change and writes the result back. It waits for the
 * folder's lock, so call it in a background job. A damaged file is first copied to NAME.damaged-N.
 * On success `error` holds a notice of that for the player, or else an empty message. */
bool state_file_update(const StateFormat *format, void *data, const Paths *paths,
                       StateChange change, Error *error);
