#include "cli/pilot_name.h"

#include "games/registry.h"
#include "os/file.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <stdio.h>
#include <string.h>

const PilotPrefix PILOT_PREFIXES[] = {
    {"exec:", "exec:COMMAND", "a program of yours"},
    {"folder:", "folder:FOLDER", "an entrant, confined to a copy of its folder"},
    {"octave:", "octave:FOLDER", "a Matlab team of the original contest", .matlab = true},
    {"guard:", "guard:PILOT", "any pilot, kept from crashing"},
    {0},
};

bool pilot_prefix_suits(const PilotPrefix *prefix, const Game *game)
{
    return !prefix->matlab || (game->contest && game->contest->matlab_teams);
}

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
           error_usage(error, "pilot `you` needs a screen; use a game's own command, such as "
                              "`spaceballs duel`");
}

static bool refuse_pilot(const Game *game, const char *name, Error *error)
{
    const char *names[1 + GAME_MAX_PILOTS + COUNT_OF(PILOT_PREFIXES)] = {PILOT_PERSON_NAME};
    const Game *home = NULL;
    if (strchr(name, '/') && !file_exists(name))
        return error_usage(error, "unknown pilot `%s`; no such folder or file exists%s", name,
                           strchr(name, ' ') ? ", and a command needs `exec:` before it" : "");
    if (file_exists(name))
        return error_usage(error,
                           "unknown pilot `%s`; to fly that file, give `exec:` and the command "
                           "that runs it, or the folder that holds it",
                           name);
    for (const Game *const *other = GAMES; *other; other++)
        if ((*other)->contest && game_find_pilot(*other, name))
            home = *other;
    int count = 1 + game_pilot_names(game, names + 1);
    for (const PilotPrefix *prefix = PILOT_PREFIXES; prefix->text; prefix++)
        if (pilot_prefix_suits(prefix, game))
            names[count++] = prefix->usage;
    choice_refuse(error, "pilot", name, names);
    return home && error_prefix(error, "`%s` flies in %s, and this game is %s", name, home->name,
                                game->name);
}

enum { KEPT_END_BYTES = 14 };

/* A name that is too long loses its middle, since a learning platform chose it and nobody typed it.
 */
static bool name_after_folder(Pilot *pilot, Error *error)
{
    char path[FILE_PATH_SIZE];
    if (!file_from_root(pilot->argument, path, error) ||
        (file_name_of(path)[0] == '.' && !file_absolute_path(pilot->argument, path, error)))
        return false;
    const char *name = file_name_of(path);
    if (strlen(name) < sizeof pilot->name) {
        utf8_format(pilot->name, sizeof pilot->name, "%s", name);
        return true;
    }
    const char *end = name;
    while (strlen(end) > KEPT_END_BYTES)
        utf8_next(&end);
    utf8_format(pilot->name, sizeof pilot->name - strlen("...") - KEPT_END_BYTES, "%s", name);
    utf8_append(pilot->name, sizeof pilot->name, "...%s", end);
    return true;
}

static bool check_program(Pilot *pilot, const Game *game, Error *error)
{
    const char *argument = pilot->argument;
    if (!game->contest)
        return error_usage(error, "a program cannot fly in %s", game->title);
    if (pilot->source == PROGRAM_OCTAVE && !game->contest->matlab_teams)
        return error_usage(error, "a Matlab team flies only the duel, and cannot fly in %s",
                           game->title);
    if (!*argument)
        return error_usage(error, "pilot `%s` names nothing to run after the colon", pilot->text);
    if (pilot->source == PROGRAM_COMMAND)
        return true;
    if (!file_exists(argument))
        return error_system(error, "%s", argument);
    if (!file_is_folder(argument))
        return error_set(error, "%s: not a folder; expected the folder that holds it", argument);
    return pilot->source != PROGRAM_FOLDER || name_after_folder(pilot, error);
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
    pilot->builtin = game_find_pilot(game, rest);
    if (pilot->builtin) {
        pilot->kind = PILOT_BUILTIN;
        return true;
    }
    if (pilot_skip_prefix(&rest, "exec:"))
        pilot->source = PROGRAM_COMMAND;
    else if (pilot_skip_prefix(&rest, "octave:"))
        pilot->source = PROGRAM_OCTAVE;
    else if (pilot_skip_prefix(&rest, "folder:") || file_is_folder(rest))
        pilot->source = PROGRAM_FOLDER;
    else
        return refuse_pilot(game, rest, error);
    pilot->kind = PILOT_PROGRAM;
    pilot->argument = rest;
    return check_program(pilot, game, error);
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
