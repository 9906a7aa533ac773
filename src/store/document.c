#include "store/document.h"

#include "games/registry.h"
#include "games/score_challenge.h"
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

void document_name_of(const char *path, char out[SCHEMA_TEXT_SIZE])
{
    const char *name = file_name_of(path);
    const char *extension = file_extension_of(name);
    const size_t length = extension > name ? (size_t)(extension - name) : strlen(name);
    utf8_format(out, SCHEMA_TEXT_SIZE, "%.*s", (int)length, name);
}

bool document_of_source(Document *document, DocumentKind kind, Source source, Error *error)
{
    *document = (Document){kind};
    document_name_of(source.name, document->name);
    buffer_add(&document->text, source.text, source.size);
    return check_memory(document, error);
}

/* A byte that is not UTF-8 is taken as Latin-1, as an old editor or terminal would take it. */
bool document_check_plain(const Document *document, Error *error)
{
    enum { LAST_CONTROL = 0x9f };
    const char *c = buffer_text(&document->text);
    const char *end = c + document->text.size;
    for (int line = 1; c < end;) {
        const uint8_t byte = (uint8_t)*c;
        const uint32_t decoded = utf8_next(&c);
        const uint32_t code = decoded == UTF8_INVALID ? byte : decoded;
        const bool spacing = code == '\t' || code == '\r' || code == '\n';
        if (code <= LAST_CONTROL && !utf8_printable(code) && !spacing)
            return error_set(error,
                             "line %d of the %s has the control character 0x%02x; expected "
                             "plain text, in UTF-8",
                             line, DOCUMENT_KINDS[document->kind], (unsigned)code);
        line += code == '\n';
    }
    return true;
}

bool document_validate_source(DocumentKind kind, Source source, Error *error)
{
    Session session = {0};
    Mission mission;
    ScoreChallenge challenge;
    bool valid = false;
    if (kind == DOCUMENT_MISSION)
        valid = mission_read(&mission, source, error);
    else if (kind == DOCUMENT_SAVE)
        valid = save_read(&session, source, error);
    else if (kind == DOCUMENT_CHALLENGE)
        valid = score_challenge_read(&challenge, source, error);
    else
        valid = session_start(&session, &(Setup){document_map_game(kind), .map = &source}, error);
    session_close(&session);
    return valid;
}

bool document_validate(const Document *document, Error *error)
{
    return document_validate_source(document->kind, document_source(document), error);
}

bool document_lacks_solution(const Document *document)
{
    const Game *game = document_map_game(document->kind);
    const MapSolutions *solutions = game ? game->maps->solutions : NULL;
    Error ignored;
    return solutions && solutions->play(document_source(document), NULL, &ignored) == 0;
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
    session->received = session->reseated = true;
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
