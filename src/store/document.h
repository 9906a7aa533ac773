/* A document is a file that players pass to each other, with its kind and its name. */
#pragma once

#include "play/session.h"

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

/* Makes a document's name from a path. */
void document_name_of(const char *path, char out[SCHEMA_TEXT_SIZE]);

/* Fills in a document with a copy of the text. Its name is made from the source's, which may be a
 * path. The document is left empty if this fails. */
bool document_of_source(Document *document, DocumentKind kind, Source source, Error *error);

/* Fails if the text has a control character other than a tab or a line's end, since a terminal
 * might obey it. */
bool document_check_plain(const Document *document, Error *error);

/* Whether the text reads as its kind, and its game would start. This does not review a map. */
bool document_validate(const Document *document, Error *error);
bool document_validate_source(DocumentKind kind, Source source, Error *error);

/* Whether it is a map that can hold a solution, and holds none that works. */
bool document_lacks_solution(const Document *document);

/* Makes a save to send, named after its game. It leaves out the names of the players, since those
 * are the names of their accounts unless they chose others. */
bool document_of_session(Document *document, const Session *session, Error *error);

/* Opens a save that came from somebody else, or leaves the session zeroed. Anybody can write a save
 * with any state in it, so the session earns no scores, stars or finds. */
bool document_open_save(Session *session, const Document *document, Error *error);

void document_free(Document *document);
