/* Every kind of file that the game reads, and how to find out what is wrong with one. */
#pragma once

#include "games/game.h"
#include "text/reader.h"

enum { FINDINGS_SUMMARY_SIZE = 256 };

/* What a look at one file has found. All but `path` and `game` starts as zero. */
typedef struct {
    const char *path; /* of the file, for finding the files that it names; NULL if it has none */
    const Game *game; /* whose pilots a roster may name */
    Warnings problems;
    char summary[FINDINGS_SUMMARY_SIZE]; /* follows the kind's name, if there is no problem */
    bool unproven;                       /* it could have a solution, and has none */
} Findings;

typedef struct FileKind FileKind;

struct FileKind {
    const char *name; /* in its header, and as its extension or its whole name */
    bool typed;       /* people write it, and its review goes on past a faulty line */
    void (*review)(const FileKind *kind, Source file, Findings *findings);
};

/* Returns NULL if no kind has that name. */
const FileKind *file_kind_named(const char *name);

/* Returns the kind that the file's header states, or NULL. */
const FileKind *file_kind_of_header(Source file);

/* Returns the kind that the path's extension or name states, or NULL. */
const FileKind *file_kind_of_path(const char *path);

/* Returns the typed kind as which the file has the fewest problems, or NULL if most of its lines
 * suit none. */
const FileKind *file_kind_of_lines(Source file, const Game *game);
