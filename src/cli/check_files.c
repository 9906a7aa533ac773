#include "cli/check_files.h"

#include "cli/file_kinds.h"
#include "games/assets.h"
#include "os/file.h"
#include "store/code.h"
#include "store/document_load.h"
#include "store/theme.h"
#include "text/json.h"
#include "text/problems.h"
#include "text/utf8.h"

#include <string.h>

enum { CODE_SHOWN = 12 }; /* the characters that stand for a code in a report */

/* The readers are given this name, so that the line can be told from any path in their messages. */
static const char PLACEHOLDER[] = "file";

/* What a word stands for. */
typedef struct {
    const char *word;
    DocumentOrigin origin;
    const FileKind *kind; /* NULL if that could not be found */
    Buffer file;
    Document document; /* what a code holds, or a built-in map or mission */
    Source source;
    Findings findings;
} Thing;

static const Source *built_in_theme(const char *word)
{
    return assets_at(THEME_FOLDER, assets_find(THEME_FOLDER, word));
}

/* A colon or an equals sign is a sign of a pilot's prefix or name. */
bool check_file_is_meant(const char *word)
{
    return file_exists(word) || document_built_in_kinds(word) || built_in_theme(word) ||
           (!strpbrk(word, ":=") && strpbrk(word, "./")) || code_is_meant(word);
}

/* Finding the text and its kind. */

static void take_document(Thing *thing)
{
    thing->kind = file_kind_named(DOCUMENT_KINDS[thing->document.kind]);
    thing->source = document_source(&thing->document);
}

/* Only a results file may be larger than the usual limit, and it need not have an extension. */
static int size_limit(const char *path)
{
    const FileKind *kind = file_kind_of_path(path);
    const bool large = kind ? kind == file_kind_named("results") : !*file_extension_of(path);
    return large ? GROWING_FILE_MAX_MEBIBYTES : FILE_MAX_BYTES / MEBIBYTE;
}

/* Whatever `open` would play is taken for what `open` takes it for. */
static bool find_kind(Thing *thing, Error *error)
{
    const Source file = thing->source;
    const FileKind *named = file_kind_of_path(file.name);
    Reader reader;
    Error ignored;
    thing->kind = file_kind_of_header(file);
    if (thing->kind)
        return true;
    const bool is_document = file.size <= (size_t)DOCUMENT_MAX_MEBIBYTES * MEBIBYTE &&
                             document_of_file(&thing->document, &thing->origin, file, error);
    if (thing->origin == ORIGIN_FILE && named)
        thing->kind = named;
    else if (thing->origin == ORIGIN_FILE &&
             !(is_document && document_validate(&thing->document, &ignored)))
        thing->kind = file_kind_of_lines(file, thing->findings.game);
    if (!thing->kind && is_document)
        take_document(thing);
    if (thing->kind || thing->origin == ORIGIN_CODE)
        return thing->kind;
    reader_start(&reader, file, error);
    if (reader.failed) /* it has said which encoding is wrong */
        return false;
    if (file.size == 0)
        return error_set(error, "the file is empty");
    return error_set(error, "this is no file of spaceballs; to fly it as a pilot, give `exec:` and "
                            "the command that runs it, or the folder that holds it");
}

static bool find_thing(Thing *thing, Error *error)
{
    const char *word = thing->word;
    const bool has_other_meaning = document_built_in_kinds(word) || code_is_meant(word);
    if (has_other_meaning && !document_word_is_file(word)) {
        if (!document_find_confined(&thing->document, &thing->origin, word, error))
            return false;
        take_document(thing);
        return true;
    }
    if (built_in_theme(word)) {
        thing->origin = ORIGIN_BUILT_IN;
        thing->kind = file_kind_named("theme");
        thing->source = *built_in_theme(word);
        return true;
    }
    thing->origin = ORIGIN_FILE;
    thing->findings.path = word;
    if (!file_read_up_to(word, size_limit(word), &thing->file, error))
        return false;
    thing->source = file_source(word, &thing->file);
    return find_kind(thing, error);
}

/* The report. */

typedef struct {
    int line; /* 0 if it has none */
    const char *text;
} Problem;

typedef struct {
    Problem items[WARNINGS_KEPT + 1];
    int count;
    char rest[SCHEMA_TEXT_SIZE]; /* the text of the last item, if it stands for many */
} Problems;

/* Lists the problems in the order of their lines. */
static void list_problems(const Warnings *found, Problems *list)
{
    const int more = found->count - WARNINGS_KEPT;
    for (list->count = 0; list->count < int_min(found->count, WARNINGS_KEPT); list->count++) {
        Problem problem;
        problem.text =
            problems_split(found->first[list->count].message, PLACEHOLDER, &problem.line);
        int place = list->count;
        for (; place > 0 && list->items[place - 1].line > problem.line; place--)
            list->items[place] = list->items[place - 1];
        list->items[place] = problem;
    }
    utf8_format(list->rest, sizeof list->rest, "and %s%d more problem%s",
                found->count >= PROBLEMS_MAX ? "at least " : "", more, plural(more));
    if (more > 0)
        list->items[list->count++] = (Problem){0, list->rest};
}

static void write_text(const Thing *thing, const Problems *problems, Buffer *out)
{
    const Document *document = &thing->document;
    const bool in_code = thing->origin == ORIGIN_CODE;
    const bool is_code = in_code && !thing->findings.path;
    char label[FILE_PATH_SIZE];
    char place[FILE_PATH_SIZE];
    utf8_format(label, sizeof label, "%.*s%s",
                is_code ? utf8_fit(thing->word, CODE_SHOWN) : FILE_PATH_SIZE, thing->word,
                is_code ? "..." : "");
    /* The lines of a code are those that `open --print` shows. */
    if (in_code && thing->kind)
        utf8_format(place, sizeof place, "%s.%s", document->name, thing->kind->name);
    else
        utf8_format(place, sizeof place, "%s", label);
    buffer_printf(out, "%-5s  %s", problems->count == 0 ? "ok" : "FAILS", label);
    if (thing->kind && in_code)
        buffer_printf(out, ": code of %s", place);
    else if (thing->kind)
        buffer_printf(out, ": %s%s", thing->origin == ORIGIN_BUILT_IN ? "built-in " : "",
                      thing->kind->name);
    if (problems->count == 0)
        buffer_printf(out, ", %s", thing->findings.summary);
    buffer_put(out, "\n");
    for (const Problem *it = problems->items; it < problems->items + problems->count; it++) {
        if (it->line > 0)
            buffer_printf(out, "         %s:%d: %s\n", place, it->line, it->text);
        else
            buffer_printf(out, "         %s\n", it->text);
    }
}

static void write_text_or_null(Buffer *out, const char *key, const char *text)
{
    if (text)
        json_string(out, key, text);
    else
        json_null(out, key);
}

static void write_json(const Thing *thing, const Problems *problems, Buffer *out)
{
    static const char *const origins[] = {
        [ORIGIN_CODE] = "code", [ORIGIN_FILE] = "file", [ORIGIN_BUILT_IN] = "built-in"};
    const bool sound = problems->count == 0;
    json_begin_object(out, NULL);
    json_string(out, "thing", thing->word);
    json_string(out, "origin", origins[thing->origin]);
    write_text_or_null(out, "kind", thing->kind ? thing->kind->name : NULL);
    json_bool(out, "sound", sound);
    json_bool(out, "unproven", thing->findings.unproven);
    write_text_or_null(out, "summary", sound ? thing->findings.summary : NULL);
    json_begin_array(out, "problems");
    for (const Problem *it = problems->items; it < problems->items + problems->count; it++) {
        json_begin_object(out, NULL);
        if (it->line > 0)
            json_int(out, "line", it->line);
        else
            json_null(out, "line");
        json_string(out, "message", it->text);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

bool check_file(const char *word, const Game *game, bool json, Buffer *out)
{
    Thing thing = {word, .findings = {.game = game}};
    Problems problems;
    Error fault;
    int line;
    if (find_thing(&thing, &fault)) {
        thing.source.name = PLACEHOLDER;
        thing.kind->review(thing.kind, thing.source, &thing.findings);
    } else {
        warnings_add(&thing.findings.problems, PLACEHOLDER, 0, "%s",
                     problems_split(fault.message, word, &line));
    }
    list_problems(&thing.findings.problems, &problems);
    if (json)
        write_json(&thing, &problems, out);
    else
        write_text(&thing, &problems, out);
    document_free(&thing.document);
    buffer_free(&thing.file);
    return problems.count == 0;
}
