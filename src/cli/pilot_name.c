#include "cli/pilot_name.h"

#include "contest/octave.h"
#include "os/file.h"
#include "text/choice.h"

#include <string.h>

static bool skip_prefix(const char **text, const char *prefix)
{
    if (strncmp(*text, prefix, strlen(prefix)) != 0)
        return false;
    *text += strlen(prefix);
    return true;
}

static bool refuse(const Game *game, const char *name, Error *error)
{
    const char *names[GAME_MAX_PILOTS + 5] = {PILOT_PERSON_NAME};
    if (file_exists(name))
        return error_usage(error,
                           "unknown pilot `%s`; to fly that file, give `exec:` and the command "
                           "that runs it, or `octave:` and a team's folder",
                           name);
    int count = 1 + game_pilot_names(game, names + 1);
    names[count++] = "guard:PILOT";
    names[count++] = "exec:COMMAND";
    names[count] = "octave:FOLDER";
    return choice_refuse(error, "pilot", name, names);
}

bool pilot_parse(Pilot *pilot, const Game *game, const char *text, Error *error)
{
    const char *rest = text;
    *pilot = (Pilot){.text = text};
    while (skip_prefix(&rest, "guard:"))
        pilot->guarded = true;
    if (choice_same(rest, PILOT_PERSON_NAME)) {
        pilot->kind = PILOT_PERSON;
        return true;
    }
    if (skip_prefix(&rest, "octave:")) {
        pilot->adapter = octave_command;
    } else if (!skip_prefix(&rest, "exec:")) {
        pilot->kind = PILOT_BUILTIN;
        pilot->builtin = game_find_pilot(game, rest);
        return pilot->builtin || refuse(game, rest, error);
    }
    pilot->kind = PILOT_PROGRAM;
    pilot->argument = rest;
    if (!game->contest)
        return error_usage(error, "a program cannot fly in %s", game->title);
    if (!*rest)
        return error_usage(error, "pilot `%s` names nothing to run after the colon", text);
    return !pilot->adapter || octave_check(rest, error);
}
