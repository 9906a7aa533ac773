#include "store/document_load.h"

#include "games/assets.h"
#include "games/mission.h"
#include "os/file.h"
#include "store/code.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

enum {
    NO_KIND = -1,
    MAX_BUILT_IN = 512 /* the most names that are compared with a misspelt one */
};

static const char HEADER_START[] = "spaceballs-";
static const char ALL_KINDS[] = "a level, an arena, a mission, a save, a challenge or a code";

const char *document_folder(DocumentKind kind)
{
    const Game *game = document_map_game(kind);
    if (game)
        return game->maps->folder;
    return kind == DOCUMENT_MISSION ? MISSION_FOLDER : NULL;
}

static int kind_of_extension(const char *path)
{
    const char *extension = file_extension_of(path);
    return *extension ? choice_find(DOCUMENT_KINDS, extension + 1) : NO_KIND;
}

/* Returns NULL if the word names no built-in file of that kind. */
static const Source *find_built_in(DocumentKind kind, const char *word)
{
    const char *folder = document_folder(kind);
    const size_t extension =
        kind_of_extension(word) == (int)kind ? strlen(file_extension_of(word)) : 0;
    char name[SCHEMA_TEXT_SIZE];
    utf8_format(name, sizeof name, "%.*s", (int)(strlen(word) - extension), word);
    return folder ? assets_at(folder, assets_find(folder, name)) : NULL;
}

unsigned document_built_in_kinds(const char *word)
{
    unsigned kinds = 0;
    for (int kind = 0; kind < DOCUMENT_KIND_COUNT; kind++)
        kinds |= find_built_in((DocumentKind)kind, word) ? 1U << kind : 0;
    return kinds;
}

static bool refuse_name(const char *word, Error *error)
{
    const char *names[MAX_BUILT_IN + 1] = {0};
    int count = 0;
    for (int kind = 0; kind < DOCUMENT_KIND_COUNT; kind++) {
        const char *folder = document_folder((DocumentKind)kind);
        for (int i = 0; folder && assets_at(folder, i) && count < MAX_BUILT_IN; i++)
            names[count++] = assets_at(folder, i)->name;
    }
    const char *nearest = choice_nearest(names, word);
    error_usage(error, "`%.60s` is not a code, a file, or the name of a map or a mission", word);
    if (nearest)
        utf8_append(error->message, ERROR_SIZE, "; did you mean `%s`?", nearest);
    return false;
}

static bool load_built_in(Document *document, const char *word, Error *error)
{
    const unsigned kinds = document_built_in_kinds(word);
    const char *separator = "; expected";
    if (kinds == 0)
        return refuse_name(word, error);
    error_usage(error, "`%s` is the name of more than one thing", word);
    for (int kind = 0; kind < DOCUMENT_KIND_COUNT; kind++) {
        const Source *source = find_built_in((DocumentKind)kind, word);
        if (!source)
            continue;
        if (kinds == 1U << kind)
            return document_of_source(document, (DocumentKind)kind, *source, error);
        utf8_append(error->message, ERROR_SIZE, "%s `%s.%s`", separator, source->name,
                    DOCUMENT_KINDS[kind]);
        separator = " or";
    }
    return false;
}

/* Reads the first line that has words. Returns what follows `spaceballs-` in a header, or NULL. */
static const char *read_header(Reader *reader, Source file, Error *error)
{
    const size_t length = strlen(HEADER_START);
    reader_start_typed(reader, file, error);
    reader->whole_lines = true;
    return reader_next(reader) && choice_same_start(reader->words[0], HEADER_START, length)
               ? reader->words[0] + length
               : NULL;
}

bool document_has_header(Source file, const char *kind)
{
    Reader reader;
    Error ignored;
    const char *header = read_header(&reader, file, &ignored);
    return header && choice_same(header, kind);
}

/* Returns the first kind as which the text reads, and sets `reads`. If there is none, returns the
 * kind as which it reads furthest beyond `first_line`, so that its mistake is reported in the right
 * terms, or else NO_KIND. Arenas come first, since a list of fuel and mines is also a level. */
static int kind_of_content(Source file, int first_line, bool *reads)
{
    static const DocumentKind kinds[] = {DOCUMENT_ARENA, DOCUMENT_LEVEL, DOCUMENT_MISSION,
                                         DOCUMENT_CHALLENGE, DOCUMENT_SAVE};
    int best = NO_KIND;
    long furthest = first_line;
    file.name = ""; /* so that each error starts with a colon and the line */
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        Error error;
        *reads = document_validate_source(kinds[i], file, &error);
        if (*reads)
            return (int)kinds[i];
        const long line = error.message[0] == ':' ? strtol(error.message + 1, NULL, 10) : 0;
        if (line > furthest) {
            furthest = line;
            best = (int)kinds[i];
        }
    }
    return best;
}

bool document_of_file(Document *document, DocumentOrigin *origin, Source file, Error *error)
{
    Reader reader;
    const char *header = read_header(&reader, file, error);
    int kind = header ? choice_find(DOCUMENT_KINDS, header) : kind_of_extension(file.name);
    const bool has_words = reader.count > 0;
    /* A code in the comment of a map is only a comment. */
    bool is_document = header || (kind != NO_KIND && has_words && !code_is_meant(reader.words[0]));
    *document = (Document){0};
    *origin = ORIGIN_FILE;
    if (header && kind == NO_KIND)
        return reader_fail(
            &reader, "found `%.40s`; expected %s%s", reader.words[0], ALL_KINDS,
            choice_same(header, "replay") ? "; a replay opens with `spaceballs replay`" : "");
    if (kind == NO_KIND && has_words)
        kind = kind_of_content(file, reader.end.line, &is_document);
    if (!is_document && code_is_meant(file.text)) {
        *origin = ORIGIN_CODE;
        return code_read(document, file.text, error) || error_prefix(error, "%s", file.name);
    }
    if (kind != NO_KIND)
        return document_of_source(document, (DocumentKind)kind, file, error);
    if (has_words)
        return reader_fail(&reader, "found `%.40s`; expected %s", reader.words[0], ALL_KINDS);
    return reader_fail(&reader, "the file is empty; expected %s", ALL_KINDS);
}

bool document_find_confined(Document *document, DocumentOrigin *origin, const char *word,
                            Error *error)
{
    *document = (Document){0};
    *origin = code_is_meant(word) ? ORIGIN_CODE : ORIGIN_BUILT_IN;
    return *origin == ORIGIN_CODE ? code_read(document, word, error)
                                  : load_built_in(document, word, error);
}

bool document_word_is_file(const char *word)
{
    return file_exists(word) && (strchr(word, '.') || !document_built_in_kinds(word));
}

bool document_find(Document *document, DocumentOrigin *origin, const char *word, Error *error)
{
    Buffer text = {0};
    /* Reading a path that leads nowhere gives the best message for it. */
    const bool like_path =
        strpbrk(word, "./") && !document_built_in_kinds(word) && !code_is_meant(word);
    if (!like_path && !document_word_is_file(word))
        return document_find_confined(document, origin, word, error);
    *document = (Document){0};
    const bool found = file_read_up_to(word, DOCUMENT_MAX_MEBIBYTES, &text, error) &&
                       document_of_file(document, origin, file_source(word, &text), error);
    buffer_free(&text);
    return found;
}

bool document_load(Document *document, const char *word, Error *error)
{
    DocumentOrigin origin;
    return document_find(document, &origin, word, error);
}
