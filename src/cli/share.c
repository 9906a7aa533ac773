#include "cli/share.h"

#include "cli/game_options.h"
#include "cli/headless.h"
#include "games/registry.h"
#include "store/code.h"
#include "store/library.h"
#include "store/save.h"
#include "store/score_challenge.h"
#include "text/number.h"
#include "text/utf8.h"

#include <stdio.h>
#include <string.h>

static const char STANDARD_INPUT[] = "standard input";
/* Before a name, this passes over the library. */
static const char BUILT_IN[] = "built-in:";

static bool read_standard_input(Buffer *text, Error *error)
{
    char chunk[BUFSIZ];
    while (!feof(stdin) && !ferror(stdin) &&
           text->size <= (size_t)DOCUMENT_MAX_MEBIBYTES * MEBIBYTE)
        buffer_add(text, chunk, fread(chunk, 1, sizeof chunk, stdin));
    if (ferror(stdin) || text->failed)
        return error_system(error, "%s", STANDARD_INPUT);
    return feof(stdin) || error_set(error, "%s is too large; expected at most %d MiB",
                                    STANDARD_INPUT, DOCUMENT_MAX_MEBIBYTES);
}

static bool find_on_standard_input(Document *document, DocumentOrigin *origin, Error *error)
{
    Buffer text = {0};
    const bool found =
        read_standard_input(&text, error) &&
        document_of_file(document, origin, file_source(STANDARD_INPUT, &text), error);
    if (found && *origin == ORIGIN_FILE)
        utf8_format(document->name, sizeof document->name, "%s", DOCUMENT_KINDS[document->kind]);
    *origin = ORIGIN_CODE; /* like a code, it cannot be found again */
    buffer_free(&text);
    return found;
}

static bool is_called(const LibraryItem *item, const char *word)
{
    return choice_same(item->name, word) || choice_same(item->file, word);
}

/* Takes a name, which may be that of a built-in file, of files in the library, or of both. Files
 * that have the same text count as one. */
static bool find_by_name(Document *document, Provenance *from, const char *word, Error *error)
{
    Paths paths;
    Library library = {0};
    Document other = {0};
    Error choices = {0}, ignored;
    bool found = document_find(document, &from->origin, word, error);
    bool ambiguous = !found && document_built_in_kinds(word);
    if (found || ambiguous)
        error_set(&choices, ", `%s%s`", BUILT_IN, word);
    paths_find(&paths);
    library_list(&library, &paths);
    int matches = 0;
    for (const LibraryItem *item = library.items; item < library.items + library.count; item++) {
        char path[FILE_PATH_SIZE];
        if (!is_called(item, word) || !library_path(&paths, item, path, &ignored) ||
            !library_load(&paths, item, found ? &other : document, error))
            continue;
        matches++;
        utf8_append(choices.message, ERROR_SIZE, ", `%s`", path);
        if (!found) {
            from->origin = ORIGIN_LIBRARY;
            memcpy(from->path, path, sizeof path);
        } else if (strcmp(buffer_text(&other.text), buffer_text(&document->text)) != 0) {
            ambiguous = true;
        }
        found = true;
    }
    library_free(&library);
    document_free(&other);
    if (!ambiguous || matches == 0)
        return found;
    document_free(document);
    return error_usage(error, "`%s` is the name of more than one thing; expected one of %s", word,
                       choices.message + strlen(", "));
}

static bool find(Document *document, Provenance *from, const char *word, Error *error)
{
    DocumentOrigin *origin = &from->origin;
    if (strcmp(word, "-") == 0)
        return find_on_standard_input(document, origin, error);
    if (strncmp(word, BUILT_IN, strlen(BUILT_IN)) == 0)
        return document_find_confined(document, origin, word + strlen(BUILT_IN), error);
    if (document_word_is_file(word) || code_is_meant(word))
        return document_find(document, origin, word, error);
    return find_by_name(document, from, word, error);
}

/* A shell splits a code that was wrapped, and a sentence around it, into several operands. */
static bool find_in_words(Document *document, const Arguments *arguments, Error *error)
{
    Buffer text = {0};
    for (int i = 0; i < arguments->word_count; i++)
        buffer_printf(&text, "%s ", arguments->words[i]);
    const bool found =
        code_is_meant(buffer_text(&text))
            ? code_read(document, buffer_text(&text), error)
            : error_usage(error, "unexpected `%.60s`; expected one code, file or name",
                          arguments->words[1]);
    buffer_free(&text);
    return found;
}

bool share_find_opened(Document *document, Provenance *from, const Arguments *arguments,
                       Error *error)
{
    const char *word = arguments->words[0];
    *document = (Document){0};
    from->origin = ORIGIN_CODE;
    if (arguments->word_count > 1)
        return find_in_words(document, arguments, error);
    if (!options_confined(arguments))
        return find(document, from, word, error);
    if (code_is_meant(word) || document_built_in_kinds(word))
        return document_find_confined(document, &from->origin, word, error);
    return error_usage(error,
                       "`%.60s` is not allowed with --kiosk, which opens no path; expected a code, "
                       "or the name of a built-in map or mission",
                       word);
}

bool share_print_opened(const Arguments *arguments, Error *error)
{
    Document document;
    Provenance from;
    const bool printed = share_find_opened(&document, &from, arguments, error) &&
                         document_check_plain(&document, error) &&
                         headless_print(&document.text, error);
    document_free(&document);
    return printed;
}

static bool read_score(const Game *game, const char *text, int *score, Error *error)
{
    const int least = game->ranking == RANK_LOWEST;
    if (!text)
        return error_usage(error, "a challenge needs a score; expected `--beat SCORE`");
    return (number_parse_int(text, score) && *score >= least &&
            *score <= SCORE_CHALLENGE_MAX_SCORE) ||
           error_usage(error, "--beat is `%.40s`; expected a whole number from %d to %d", text,
                       least, SCORE_CHALLENGE_MAX_SCORE);
}

/* Refuses each of the options in the set that was given. */
static bool refuse_options(const Arguments *arguments, OptionSet set, const char *reason,
                           Error *error)
{
    for (int option = 0; option < OPTION_COUNT; option++)
        if (set >> option & 1 && arguments->text[option])
            return error_usage(error, "--%s does not go with `share %.60s`%s", OPTIONS[option].name,
                               arguments->words[0], reason);
    return true;
}

static bool check_challenge_options(const Game *game, const Arguments *arguments, Error *error)
{
    const OptionId needed = game->maps ? OPTION_LEVEL : OPTION_SEED;
    OptionSet unfit = game->maps ? WITH(SEED) : WITH(LEVEL);
    unfit |= game->rule_sets ? 0 : WITH(RULES);
    unfit |= game->voyage ? 0 : WITH(SHIP) | WITH(DIFFICULTY);
    unfit |= game->seats.usual > 1 ? 0 : WITH(PLAYERS);
    if (!score_challenge_suits(game, error)) {
        error->usage = true;
        return false;
    }
    return refuse_options(arguments, unfit, "", error) &&
           (arguments->text[needed] ||
            error_usage(error, "a challenge is the same game for everybody; expected `--%s %s`",
                        OPTIONS[needed].name, OPTIONS[needed].value));
}

/* Gives the challenge its level: by name if that is built in, and otherwise whole. */
static bool add_level(ScoreChallenge *challenge, const MapFile *map, Error *error)
{
    const GameMaps *maps = challenge->setup.game->maps;
    if (!map->source)
        return error_usage(error, "the %s has no score to beat; expected a %s", maps->default_name,
                           maps->kind);
    document_name_of(map->source->name, challenge->level);
    if (map->source == &map->file)
        challenge->map = map->file;
    return true;
}

static const char *setter_of(const Arguments *arguments)
{
    return arguments->text[OPTION_NAME] ? arguments->text[OPTION_NAME] : "";
}

static bool make_challenge(Document *document, const Game *game, const Arguments *arguments,
                           Error *error)
{
    ScoreChallenge challenge = {{game, .seed = arguments->number[OPTION_SEED]}};
    Settings settings;
    Session session = {0};
    Warnings warnings = {0};
    MapFile map = {0};
    settings_reset(&settings);
    const bool made = check_challenge_options(game, arguments, error) &&
                      read_score(game, arguments->text[OPTION_BEAT], &challenge.score, error) &&
                      game_options_start(&session, &challenge.setup, &map, arguments, &settings,
                                         &warnings, error) &&
                      (!game->maps || add_level(&challenge, &map, error)) &&
                      score_challenge_document(document, challenge, setter_of(arguments), error);
    if (made)
        headless_warn(&warnings);
    session_close(&session);
    map_file_close(&map);
    return made;
}

static bool load_latest(Document *document, const char *word, Error *error)
{
    Paths paths;
    LatestSave latest = {0};
    Session session = {0};
    paths_find(&paths);
    const bool loaded = latest_save_load(&paths, word, (SaveFilter){0}, &latest, &session, error) &&
                        document_of_session(document, &session, error);
    session_close(&session);
    return loaded;
}

static bool load_replay(Document *document, Source replay, const Arguments *arguments, Error *error)
{
    return refuse_options(arguments, CHALLENGE_OPTIONS & ~WITH(NAME), "; the replay settles it",
                          error) &&
           score_challenge_of_replay(document, replay, setter_of(arguments), error);
}

/* Leaves out what a save tells of its sender: the players' names, and the time and the process id
 * in an automatic save's name. A save that names nobody keeps its text. */
static bool make_anonymous(Document *document, Source source, Error *error)
{
    Session session;
    bool named = false;
    if (!save_read(&session, source, error))
        return false;
    for (int seat = 0; seat < session.seat_count; seat++)
        named = named || (seats_have(session_people(&session), seat) &&
                          strcmp(session.seats[seat].name, PILOT_PERSON_NAME) != 0);
    utf8_format(document->name, sizeof document->name, "%s", session.game->name);
    if (named)
        document_free(document);
    const bool made = !named || document_of_session(document, &session, error);
    session_close(&session);
    return made;
}

static void warn_of_map(const GameMaps *maps, Source map)
{
    Warnings warnings = {0};
    Reader reader;
    Error ignored;
    if (maps->review)
        maps->review(map, &warnings);
    reader_start_typed(&reader, map, &ignored);
    if (maps->solutions &&
        !reader_skip_to(&reader, (const char *const[]){maps->solutions->keyword, NULL}))
        warnings_add(&warnings, map.name, 0,
                     "the %s has no solution, so nothing shows that it can be finished; finish it "
                     "in `spaceballs edit` to store one",
                     maps->kind);
    headless_warn(&warnings);
}

/* `file` has the text of the file that the word stands for, if it stands for one. */
static bool load_document(Document *document, const char *word, const Source *file, Error *error)
{
    Provenance from = {ORIGIN_CODE};
    if (strcmp(word, "latest") == 0)
        return load_latest(document, word, error);
    if (file ? !document_of_file(document, &from.origin, *file, error)
             : !find(document, &from, word, error))
        return false;
    const Game *game = document_map_game(document->kind);
    const Source source = from.origin == ORIGIN_FILE && file ? *file : document_source(document);
    if (document->kind == DOCUMENT_SAVE)
        return make_anonymous(document, source, error);
    if (!document_validate_source(document->kind, source, error))
        return false;
    if (game)
        warn_of_map(game->maps, source);
    return true;
}

/* A replay may be far larger than any document, so a file is read before its kind is known. */
static bool load_shared(Document *document, const Arguments *arguments, Error *error)
{
    const char *word = arguments->words[0];
    const Game *game = registry_find(word);
    const bool is_file = document_word_is_file(word) && !file_is_folder(word);
    Buffer text = {0};
    if (game && (!is_file || arguments->text[OPTION_BEAT]))
        return make_challenge(document, game, arguments, error);
    bool loaded = !is_file || file_read(word, &text, error);
    const Source file = file_source(word, &text);
    if (loaded && document_has_header(file, "replay"))
        loaded = load_replay(document, file, arguments, error);
    else if (loaded)
        loaded = refuse_options(arguments, CHALLENGE_OPTIONS,
                                "; it is for a challenge, which is `share GAME`", error) &&
                 load_document(document, word, is_file ? &file : NULL, error);
    buffer_free(&text);
    return loaded;
}

bool share_command(const Arguments *arguments, Error *error)
{
    Document document = {0};
    Buffer line = {0};
    const bool written =
        load_shared(&document, arguments, error) && code_write(&document, &line, error);
    document_free(&document);
    buffer_put(&line, "\n");
    const bool printed = written && headless_print(&line, error);
    buffer_free(&line);
    return printed;
}
