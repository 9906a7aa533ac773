/* An archive holds a folder's files as they were at one moment. Every game of an entrant starts
 * from the same archive, whatever happens to the folder meanwhile. The bytes lie in a temporary
 * file that has no name, so they take no memory and nothing is left behind. */
#pragma once

#include "text/error.h"

#include <stddef.h>
#include <stdint.h>

enum { ARCHIVE_MAX_MEBIBYTES = 256, ARCHIVE_MAX_ENTRIES = 10000 };

typedef struct {
    char *bytes; /* mapped; NULL for an empty folder */
    size_t size;
    double changed_at; /* the clock_date() of the latest change to any of the files */
} Archive;

typedef enum { ARCHIVED_FOLDER, ARCHIVED_FILE, ARCHIVED_PROGRAM, ARCHIVED_LINK } ArchivedKind;

typedef struct {
    ArchivedKind kind;
    const char *path; /* from the archived folder */
    const char *data; /* a file's bytes or a link's target, with a zero byte after them */
    size_t size;
} Archived;

typedef enum {
    ARCHIVE_PACKED,
    ARCHIVE_REFUSED, /* the folder is too large, or a part of it cannot be read */
    ARCHIVE_FAILED,  /* the temporary file cannot be written */
} ArchiveResult;

/* Packs a folder. Links are kept and never followed. Devices, pipes, and what tools leave in a
 * folder, such as .git, are left out. Equal files give equal bytes on every machine. */
ArchiveResult archive_pack(Archive *archive, const char *folder, Error *error);

/* Appends an entry, whose path may lead out of the folder. A failure changes nothing. */
bool archive_add(Archive *archive, const Archived *entry);

/* Gives the entry at `*offset`, which starts as 0, and moves past it. The top level comes first. */
bool archive_next(const Archive *archive, size_t *offset, Archived *entry);

/* Writes the files into the working folder, which must be empty. */
bool archive_unpack(const Archive *archive, Error *error);

void archive_free(Archive *archive);
