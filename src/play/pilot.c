#include "play/pilot.h"

#include "contest/octave.h"
#include "os/file.h"
#include "text/choice.h"

#include <string.h>

enum { MOST_NAMES = 20 };

const char PILOT_PERSON_NAME[] = "you";

Pilot pilot_person(bool guarded, bool aim)
{
    return (Pilot){PILOT_PERSON, .guarded = guarded, .aim = aim, .text = PILOT_PERSON_NAME};
}

Pilot pilot_builtin(const BuiltinPilot *builtin)
{
    return (Pilot){PILOT_BUILTIN, .builtin = builtin, .text = builtin->name};
}

static bool skip_prefix(const char **text, const char *prefix)
{
    if (strncmp(*text, prefix, strlen(prefix)) != 0)
        return false;
    *text += strlen(prefix);
    return true;
}

static bool refuse(const Game *game, const char *name, Error *error)
{
    const char *names[MOST_NAMES] = {PILOT_PERSON_NAME};
    int count = 1;
    if (file_exists(name))
        return error_usage(error,
                           "unknown pilot `%s`; to fly that file, give `exec:` and the command "
                           "that runs it, or `octave:` and a team's folder",
                           name);
    for (const BuiltinPilot *const *builtin = game->pilots; *builtin; builtin++)
        names[count++] = (*builtin)->name;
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
    } else if (skip_prefix(&rest, "exec:")) {
        pilot->kind = PILOT_EXEC;
    } else if (skip_prefix(&rest, "octave:")) {
        pilot->kind = PILOT_OCTAVE;
    } else {
        pilot->kind = PILOT_BUILTIN;
        pilot->builtin = game_find_pilot(game, rest);
        return pilot->builtin || refuse(game, rest, error);
    }
    pilot->argument = rest;
    if (pilot_is_program(pilot) && !*rest)
        return error_usage(error, "pilot `%s` names nothing to run after the colon", text);
    return pilot->kind != PILOT_OCTAVE || octave_check(rest, error);
}

bool pilot_command(const Pilot *pilot, Buffer *command, Error *error)
{
    if (pilot->kind != PILOT_OCTAVE)
        buffer_put(command, pilot->argument);
    else if (!octave_command(pilot->argument, command, error))
        return false;
    return !command->failed || error_system(error, "pilot `%s`", pilot->text);
}
