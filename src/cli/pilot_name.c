#include "cli/pilot_name.h"

#include "contest/octave.h"
#include "os/file.h"
#include "text/choice.h"
#include "text/reader.h"
#include "text/utf8.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

const PilotPrefix PILOT_PREFIXES[] = {
    {"exec:", "exec:COMMAND", "a program of yours"},
    {"octave:", "octave:FOLDER", "a Matlab team of the original contest"},
    {"guard:", "guard:PILOT", "any pilot, kept from crashing"},
    {0},
};

bool pilot_skip_prefix(const char **text, const char *prefix)
{
    if (!choice_same_start(*text, prefix, strlen(prefix)))
        return false;
    *text += strlen(prefix);
    *text += strspn(*text, " ");
    return true;
}

bool pilot_has_prefix(const char *text)
{
    for (const PilotPrefix *prefix = PILOT_PREFIXES; prefix->text; prefix++)
        if (pilot_skip_prefix(&text, prefix->text))
            return true;
    return false;
}

bool pilot_give_name(Pilot *pilot, const char *name, Error *error)
{
    utf8_format(pilot->name, sizeof pilot->name, "%s", name);
    return (*name && strcmp(pilot->name, name) == 0) ||
           error_usage(error,
                       "a pilot's name is `%.60s`; expected 1 to %d bytes of printable UTF-8", name,
                       (int)sizeof pilot->name - 1);
}

bool pilot_check_headless(const Pilot *pilot, Error *error)
{
    return pilot->kind != PILOT_PERSON ||
           error_usage(error, "pilot `you` needs a screen; use `spaceballs duel`");
}

static bool refuse_pilot(const Game *game, const char *name, Error *error)
{
    const char *names[1 + GAME_MAX_PILOTS + COUNT_OF(PILOT_PREFIXES)] = {PILOT_PERSON_NAME};
    if (file_exists(name) || strchr(name, '/'))
        return error_usage(error,
                           "unknown pilot `%s`; to fly that file, give `exec:` and the command "
                           "that runs it, or `octave:` and a team's folder",
                           name);
    int count = 1 + game_pilot_names(game, names + 1);
    for (const PilotPrefix *prefix = PILOT_PREFIXES; prefix->text; prefix++)
        names[count++] = prefix->usage;
    return choice_refuse(error, "pilot", name, names);
}

static bool parse_unnamed(Pilot *pilot, const Game *game, const char *text, Error *error)
{
    const char *rest = text;
    *pilot = (Pilot){.text = text};
    while (pilot_skip_prefix(&rest, "guard:"))
        pilot->guarded = true;
    if (choice_same(rest, PILOT_PERSON_NAME)) {
        pilot->kind = PILOT_PERSON;
        return true;
    }
    if (pilot_skip_prefix(&rest, "octave:")) {
        pilot->adapter = octave_command;
    } else if (!pilot_skip_prefix(&rest, "exec:")) {
        pilot->kind = PILOT_BUILTIN;
        pilot->builtin = game_find_pilot(game, rest);
        return pilot->builtin || refuse_pilot(game, rest, error);
    }
    pilot->kind = PILOT_PROGRAM;
    pilot->argument = rest;
    if (!game->contest)
        return error_usage(error, "a program cannot fly in %s", game->title);
    if (!*rest)
        return error_usage(error, "pilot `%s` names nothing to run after the colon", text);
    return !pilot->adapter || octave_check(rest, error);
}

/* Only an equals sign before the first colon ends a name. A later one is part of a command. */
bool pilot_parse(Pilot *pilot, const Game *game, const char *text, Error *error)
{
    const size_t length = strcspn(text, ":=");
    /* The copy has spare room, so that a name that is too long is refused and not cut to fit. */
    char name[2 * sizeof pilot->name];
    if (text[length] != '=')
        return parse_unnamed(pilot, game, text, error);
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    return parse_unnamed(pilot, game, text + length + 1, error) &&
           pilot_give_name(pilot, name, error);
}

enum { ROSTER_FORMAT_VERSION = 1 };

static bool add_pilot(Roster *roster, const Pilot *pilot, Error *error)
{
    if (!pilot_check_headless(pilot, error))
        return false;
    for (const Pilot *other = roster->pilots; other < roster->pilots + roster->count; other++)
        if ((pilot->name[0] || other->name[0]) &&
            strcmp(pilot_label(pilot), pilot_label(other)) == 0)
            return error_usage(error, "two pilots are named `%s`; expected a name for each",
                               pilot_label(pilot));
    if (roster->count == TOURNAMENT_MAX_PILOTS)
        return error_usage(error, "too many pilots; expected at most %d", TOURNAMENT_MAX_PILOTS);
    roster->pilots[roster->count++] = *pilot;
    return true;
}

bool roster_add(Roster *roster, const Game *game, const char *text, Error *error)
{
    Pilot pilot;
    return pilot_parse(&pilot, game, text, error) && add_pilot(roster, &pilot, error);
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
    return pilot_parse(&pilot, game, text, error) &&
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
