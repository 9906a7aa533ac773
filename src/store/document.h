/* A document is a file that players pass to each other, with its kind and its name. */
#pragma once

#include "games/game.h"

/* Codes store these numbers, so a new kind goes last. */
typedef enum {
    DOCUMENT_LEVEL,
    DOCUMENT_ARENA,
    DOCUMENT_MISSION,
    DOCUMENT_SAVE,
    DOCUMENT_CHALLENGE,
    DOCUMENT_KIND_COUNT,
} DocumentKind;

/* Starts as {0}. */
typedef struct {
    DocumentKind kind;
    /* Printable, and without a folder or an extension. It may come from a stranger, so it is no
     * safe name for a file. */
    char name[SCHEMA_TEXT_SIZE];
    Buffer text;
} Document;

/* The word for each kind, which is also the extension of its files. Ends with NULL. */
extern const char *const DOCUMENT_KINDS[];

/* Returns the game whose maps are of that kind, or NULL if the kind is no map. */
const Game *document_map_game(DocumentKind kind);

/* Returns the kind of a game's maps, which must be levels or arenas. */
DocumentKind document_kind_of_maps(const GameMaps *maps);

static inline Source document_source(const Document *document)
{
    return (Source){document->name, buffer_text(&document->text), document->text.size};
}

void document_free(Document *document);
