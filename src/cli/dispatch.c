#include "cli/dispatch.h"

#include "cli/commands.h"
#include "cli/kiosk.h"
#include "cli/usage.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <stdio.h>
#include <string.h>

static const Subcommand *find(const char *name, Error *error)
{
    const char *names[COMMANDS_MAX] = {0};
    for (int i = 1; COMMANDS[i].name; i++) {
        if (strcmp(COMMANDS[i].name, name) == 0)
            return &COMMANDS[i];
        names[i - 1] = COMMANDS[i].name;
    }
    choice_refuse(error, "command", name, names);
    return NULL;
}

static bool misplaced(const Subcommand *command, int option, Error *error)
{
    error_usage(error, "--%s does not go with %s; it is for", OPTIONS[option].name,
                command->name[0] ? command->name : "the menu");
    const char *joint = " ";
    for (const Subcommand *other = COMMANDS + 1; other->name; other++) {
        if (other->options >> option & 1) {
            utf8_append(error->message, ERROR_SIZE, "%s`%s`", joint, other->name);
            joint = ", ";
        }
    }
    return false;
}

static bool check(const Subcommand *command, const Arguments *arguments, Error *error)
{
    for (int option = 0; option < OPTION_COUNT; option++)
        if (arguments->text[option] && !(command->options >> option & 1))
            return misplaced(command, option, error);
    if (arguments->word_count > command->max)
        return error_usage(error, "unexpected `%s`; usage: spaceballs %s %s%s[OPTION...]",
                           arguments->words[command->max], command->name, command->operands,
                           command->max ? " " : "");
    if (arguments->word_count < command->min)
        return error_usage(error,
                           "too few arguments, expected %d; usage: spaceballs %s %s [OPTION...]",
                           command->min, command->name, command->operands);
    return true;
}

bool dispatch_command(int argc, char **argv, Error *error)
{
    Arguments arguments;
    const Subcommand *command = COMMANDS;
    if (!options_parse(&arguments, argc, argv, error))
        return false;
    if (arguments.word_count > 0 && strcmp(arguments.words[0], "help") == 0) {
        arguments.text[OPTION_HELP] = "";
        arguments.words++;
        arguments.word_count--;
    }
    if (arguments.word_count > 0) {
        command = find(arguments.words[0], error);
        arguments.words++;
        arguments.word_count--;
    }
    if (arguments.unknown)
        return options_refuse(arguments.unknown, command ? command->options : 0, error);
    if (!command)
        return false;
    arguments.command = command->name;
    if (arguments.text[OPTION_HELP])
        usage_print(command);
    else if (arguments.text[OPTION_VERSION])
        printf("spaceballs %s\n", SPACEBALLS_VERSION);
    else
        return check(command, &arguments, error) && kiosk_check(&arguments, error) &&
               command->run(&arguments, error);
    return true;
}
