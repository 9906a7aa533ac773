#include "cli/roster.h"

#include "cli/contest.h"
#include "cli/headless.h"
#include "cli/pilot_name.h"
#include "games/registry.h"
#include "os/folder.h"
#include "text/utf8.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { ROSTER_FORMAT_VERSION = 1 };

bool roster_parse_pilot(Pilot *pilot, const Game *game, const char *text, Error *error)
{
    if (pilot_parse(pilot, game, text, error))
        return pilot_check_headless(pilot, error);
    for (const Game *const *other = GAMES; *other; other++)
        if ((*other)->contest && game_find_pilot(*other, text))
            return error_usage(error, "`%s` is no pilot of --game %s, but of --game %s", text,
                               game->name, (*other)->name);
    return false;
}

static bool add_pilot(Roster *roster, const Pilot *pilot, Error *error)
{
    for (const Pilot *other = roster->pilots; other < roster->pilots + roster->count; other++)
        if ((pilot->name[0] || other->name[0]) &&
            strcmp(pilot_label(pilot), pilot_label(other)) == 0)
            return error_usage(
                error, "two pilots are named `%s`, `%.200s` and `%.200s`; expected a name for each",
                pilot_label(pilot), other->text, pilot->text);
    if (roster->count == TOURNAMENT_MAX_PILOTS)
        return error_usage(error, "too many pilots; expected at most %d", TOURNAMENT_MAX_PILOTS);
    roster->pilots[roster->count++] = *pilot;
    return true;
}

static bool roster_add(Roster *roster, const Game *game, const char *text, Error *error)
{
    Pilot pilot;
    return roster_parse_pilot(&pilot, game, text, error) && add_pilot(roster, &pilot, error);
}

/* Filler is a space, or punctuation that people put round a name or after it. Returns the size
 * in bytes of the filler at `text`, or 0. */
static size_t filler_at(const char *text)
{
    if (strncmp(text, " - ", 3) == 0)
        return 3;
    return *text == ' ' ? 1 : punctuation_at(text);
}

static char *skip_filler(char *text)
{
    while (filler_at(text))
        text += filler_at(text);
    return text;
}

/* Cuts the filler off the end of the text. A closing bracket stays if the text has an opening
 * one. */
static void trim_filler(char *text)
{
    char *end = text;
    for (char *c = text; *c;) {
        const size_t filler = *c == ')' && strchr(text, '(') ? 0 : filler_at(c);
        c += filler ? filler : 1;
        if (!filler)
            end = c;
    }
    *end = '\0';
}

/* A pilot starts at the first word that has a prefix such as `exec:`, or else is the last word. */
static char *find_pilot(char *line, bool *prefixed)
{
    char *last = line;
    for (char *word = skip_filler(line); *word; word = skip_filler(word)) {
        *prefixed = pilot_has_prefix(word);
        if (*prefixed)
            return word;
        for (last = word; *word && !filler_at(word);)
            word++;
    }
    return last;
}

/* Cuts the comment off a line. A `#` inside a word or inside quotes is part of a command. Fails
 * if the comment could also be the rest of a name, as in `Team #2 = ace`. */
static bool cut_comment(char *line, Error *error)
{
    char quote = '\0';
    char *end = line;
    char *c = line;
    bool prefixed = false;
    for (; *c && (*c != '#' || quote || (c > line && c[-1] != ' ')); c++) {
        if (*c == quote)
            quote = '\0';
        else if (!quote && (*c == '"' || *c == '\'') && strchr(c + 1, *c))
            quote = *c;
        if (*c != ' ')
            end = c + 1;
    }
    const bool ambiguous = *c && c[1] != ' ' && (isdigit((unsigned char)c[1]) || strpbrk(c, "=:"));
    /* A spreadsheet's empty cells are no part of a command. */
    while (end > line + 1 && strchr(",; ", end[-1]) && end[-2] != '\\')
        end--;
    *end = '\0';
    find_pilot(line, &prefixed);
    return !ambiguous || prefixed ||
           error_set(error, "a `#` after a space starts a comment; expected quotes round a name "
                            "that has one, or a space after it");
}

/* Removes the closing quote from the command `text` if the matching quote comes just before it
 * in `line`. Any other punctuation belongs to the command. */
static void unquote(char *line, char *text)
{
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (int i = 0; i < COUNT_OF(quotes); i++) {
        const size_t size = strlen(quotes[i][0]);
        char *last = text + strlen(text) - size;
        if ((size_t)(text - line) >= size && last > text &&
            strncmp(text - size, quotes[i][0], size) == 0 && strcmp(last, quotes[i][1]) == 0)
            *last = '\0';
    }
}

/* Whether the name is several built-in pilots. The line `idle rookie classic` would otherwise be
 * read as one pilot with an odd name. */
static bool is_list(const Game *game, const char *name)
{
    char word[SCHEMA_TEXT_SIZE];
    int words = 0;
    for (; *name; name += strspn(name, " ,;"), words++) {
        const size_t length = strcspn(name, " ,;");
        utf8_format(word, sizeof word, "%.*s", (int)length, name);
        if (!game_find_pilot(game, word))
            return false;
        name += length;
    }
    return words > 1;
}

static bool read_pilot(Roster *roster, const Game *game, char *line, Error *error)
{
    bool prefixed = false;
    char *text = find_pilot(line, &prefixed);
    char name[READER_MAX_LINE + 1] = "";
    Pilot pilot;
    memcpy(name, line, (size_t)(text - line));
    if (prefixed)
        unquote(line, text);
    else
        trim_filler(text);
    trim_filler(skip_filler(name));
    if (is_list(game, skip_filler(name)))
        return error_set(error, "`%.60s` is several pilots; expected one on each line",
                         skip_filler(name));
    return roster_parse_pilot(&pilot, game, text, error) &&
           (!*skip_filler(name) || pilot_give_name(&pilot, skip_filler(name), error)) &&
           add_pilot(roster, &pilot, error);
}

bool roster_read(Roster *roster, const Game *game, Source source, Error *error)
{
    const int before = roster->count;
    Reader reader;
    Error fault;
    reader_start_typed(&reader, source, error);
    reader.whole_lines = true;
    if (!reader_header(&reader, "roster", ROSTER_FORMAT_VERSION, false))
        return false;
    while (reader_next(&reader)) {
        if (roster->count == TOURNAMENT_MAX_PILOTS)
            return reader_fail(&reader, "too many pilots; expected at most %d",
                               TOURNAMENT_MAX_PILOTS);
        char *line = roster->lines[roster->count];
        reader_copy_line(&reader, line);
        if (!cut_comment(line, &fault) || !read_pilot(roster, game, line, &fault))
            return reader_fail(&reader, "%s", fault.message);
    }
    return !reader.failed &&
           (roster->count > before ||
            reader_fail(&reader, "no pilots; expected lines such as `mine = exec:./mine`"));
}

static bool add_entrant(Roster *roster, const Game *game, const char *path, Error *error)
{
    if (roster->count == TOURNAMENT_MAX_PILOTS)
        return error_usage(error, "too many pilots; expected at most %d", TOURNAMENT_MAX_PILOTS);
    char *line = roster->lines[roster->count];
    return file_path(line, error, "folder:%s", path) && roster_add(roster, game, line, error);
}

/* Whether the path is where the option has the run write. */
static bool is_output(const char *path, const char *option)
{
    char real[FILE_PATH_SIZE];
    char output[FILE_PATH_SIZE];
    Error ignored;
    return option && file_absolute_path(path, real, &ignored) &&
           file_absolute_path(option, output, &ignored) && strcmp(real, output) == 0;
}

/* Adds each folder that is in the folder, in the order of their names. */
static bool add_entrants(Roster *roster, const Game *game, const Arguments *arguments, Error *error)
{
    const char *folder = arguments->text[OPTION_ENTRANTS];
    const int before = roster->count;
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    Buffer names = {0};
    Warnings warnings = {0};
    char best[FILE_PATH_SIZE] = "";
    const char *results = arguments->text[OPTION_RESULTS];
    bool added = (!results || file_path(best, error, "%s" BEST_FOLDER_EXTENSION, results)) &&
                 folder_names(folder, &names, error);
    for (const char *name = NULL; added && (name = buffer_next_text(&names, name));) {
        char path[FILE_PATH_SIZE];
        if (name[0] == '.' || strcmp(name, "__MACOSX") == 0)
            continue;
        added = file_path(path, error, "%s%s%s", folder, slash, name);
        if (is_output(path, arguments->text[OPTION_RECORD_DIR]) ||
            is_output(path, arguments->text[OPTION_LOG_DIR]) ||
            is_output(path, arguments->text[OPTION_REPORT]) ||
            is_output(path, arguments->text[OPTION_RESULTS]) || is_output(path, best))
            continue;
        if (added && file_is_folder(path))
            added = add_entrant(roster, game, path, error);
        else if (added)
            warnings_add(&warnings, path, 0, "left out, since only a folder is an entrant");
    }
    buffer_free(&names);
    headless_warn(&warnings);
    return added && (roster->count > before ||
                     error_set(error, "%s: no entrants; expected a folder for each in it", folder));
}

bool roster_gather(Roster *roster, const Game *game, const Arguments *arguments, Error *error)
{
    const char *path = arguments->text[OPTION_ROSTER];
    Buffer text = {0};
    bool read = true;
    for (int i = 0; read && i < arguments->word_count; i++)
        read = roster_add(roster, game, arguments->words[i], error);
    read = read && (!path || (file_read(path, &text, error) &&
                              roster_read(roster, game, file_source(path, &text), error)));
    buffer_free(&text);
    return read &&
           (!arguments->text[OPTION_ENTRANTS] || add_entrants(roster, game, arguments, error));
}
