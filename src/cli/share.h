/* The `share` command, and the part of `open` that needs no screen. */
#pragma once

#include "cli/options.h"
#include "os/file.h"
#include "store/document_load.h"

/* The options that describe a challenge. */
#define CHALLENGE_OPTIONS                                                                    \
    (WITH(BEAT) | WITH(SEED) | WITH(RULES) | WITH(SHIP) | WITH(DIFFICULTY) | WITH(PLAYERS) | \
     WITH(LEVEL) | WITH(NAME))

bool share_command(const Arguments *arguments, Error *error);

/* Where a document was found. */
typedef struct {
    DocumentOrigin origin;
    char path[FILE_PATH_SIZE]; /* set only for ORIGIN_LIBRARY */
} Provenance;

/* Finds the document that the operands of `open` stand for, or leaves it empty. In a kiosk, that is
 * only a code or a built-in name. */
bool share_find_opened(Document *document, Provenance *from, const Arguments *arguments,
                       Error *error);

/* `open --print`. It prints a text that does not read too, so that it can be mended. */
bool share_print_opened(const Arguments *arguments, Error *error);
