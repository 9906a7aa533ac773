#include "store/document.h"

#include "games/registry.h"
#include "os/file.h"
#include "play/attempt.h"
#include "store/save.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <string.h>

const char *const DOCUMENT_KINDS[] = {"level", "arena", "mission", "save", "challenge", NULL};

const Game *document_map_game(DocumentKind kind)
{
    for (const Game *const *game = GAMES; *game; game++)
        if ((*game)->maps && choice_same((*game)->maps->kind, DOCUMENT_KINDS[kind]))
            return *game;
    return NULL;
}

DocumentKind document_kind_of_maps(const GameMaps *maps)
{
    return (DocumentKind)choice_find(DOCUMENT_KINDS, maps->kind);
}

static bool check_memory(Document *document, Error *error)
{
    if (!document->text.failed)
        return true;
    error_system(error, "%s", document->name);
    document_free(document);
    return false;
}

bool document_of_source(Document *document, DocumentKind kind, Source source, Error *error)
{
    const char *name = file_name_of(source.name);
    const char *extension = file_extension_of(name);
    *document = (Document){kind};
    utf8_format(document->name, sizeof document->name, "%.*s",
                (int)(extension > name ? (size_t)(extension - name) : strlen(name)), name);
    buffer_add(&document->text, source.text, source.size);
    return check_memory(document, error);
}

bool document_validate_source(DocumentKind kind, Source source, Error *error)
{
    Session session = {0};
    Mission mission;
    bool valid = false;
    if (kind == DOCUMENT_MISSION)
        valid = mission_read(&mission, source, error);
    else if (kind == DOCUMENT_SAVE)
        valid = save_read(&session, source, error);
    else if (kind == DOCUMENT_CHALLENGE)
        valid = error_set(error, "%s: challenges cannot be read yet", source.name);
    else
        valid = session_start(&session, &(Setup){document_map_game(kind), .map = &source}, error);
    session_close(&session);
    return valid;
}

bool document_validate(const Document *document, Error *error)
{
    return document_validate_source(document->kind, document_source(document), error);
}

bool document_of_session(Document *document, const Session *session, Error *error)
{
    Session nameless = *session; /* only borrows what the session points to */
    for (int seat = 0; seat < nameless.seat_count; seat++)
        utf8_format(nameless.seats[seat].name, SEAT_NAME_SIZE, "%s", PILOT_PERSON_NAME);
    *document = (Document){DOCUMENT_SAVE};
    utf8_format(document->name, sizeof document->name, "%s", session->game->name);
    save_write(&nameless, &document->text);
    return check_memory(document, error);
}

bool document_open_save(Session *session, const Document *document, Error *error)
{
    if (!save_read(session, document_source(document), error))
        return false;
    Attempt *attempt = session->attempt;
    session->reseated = true;
    if (attempt)
        attempt->in_campaign = false;
    /* A daily that has begun counts only with its ticket, which no sender can supply. */
    if (attempt && attempt->date && attempt->counts.ticks == 0)
        attempt->counts.ticks = 1;
    return true;
}

void document_free(Document *document)
{
    buffer_free(&document->text);
}
