#include "cli/commands.h"

#include "cli/headless.h"
#include "cli/interactive.h"
#include "cli/kiosk.h"
#include "cli/match.h"
#include "cli/tournament.h"
#include "cli/usage.h"
#include "contest/tournament.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <stdio.h>
#include <string.h>

#define DUEL_OPTIONS \
    (WITH(RED) | WITH(BLUE) | WITH(SEED) | WITH(ARENA) | WITH(ROUNDS) | WITH(GUARD) | WITH(RECORD))
#define BATCH_OPTIONS                                                                   \
    (WITH(SEED) | WITH(ARENA) | WITH(GAMES) | WITH(JOBS) | WITH(JSON) | WITH(TIMEOUT) | \
     WITH(RECORD_DIR) | WITH(LOG_DIR))

const Subcommand COMMANDS[] = {
    {"", "", 0, 0, SCREEN_OPTIONS, "the menu", interactive_menu},
    {"duel", "", 0, 0, SCREEN_OPTIONS | DUEL_OPTIONS,
     "take more fuel than the other ball, then catch it", interactive_game},
    {"asteroids", "", 0, 0, SCREEN_OPTIONS | WITH(RULES) | WITH(SEED) | WITH(DEMO) | WITH(RECORD),
     "shoot the rocks, wave after wave", interactive_game},
    {"bounce", "", 0, 0, SCREEN_OPTIONS | WITH(LEVEL) | WITH(RECORD),
     "throw a ball: a sandbox, and twelve levels", interactive_game},
    {"host", "", 0, 0, SCREEN_OPTIONS | DUEL_OPTIONS | WITH(FROM),
     "open a duel for a friend on this machine", interactive_host},
    {"join", "[CODE]", 0, 1, SCREEN_OPTIONS | WITH(GUARD), "enter a hosted duel", interactive_join},
    {"resume", "[FILE]", 0, 1, SCREEN_OPTIONS | WITH(RED) | WITH(BLUE) | WITH(RECORD),
     "go on with the latest saved game, or that one", interactive_resume},
    {"replay", "FILE", 1, 1, SCREEN_OPTIONS | WITH(CHECK), "watch a replay, or check it",
     interactive_replay},
    {"scores", "", 0, 0, WITH(JSON), "print the scores", headless_scores},
    {"arena", "", 0, 0, WITH(SEED), "print a generated arena as a file", headless_arena},
    {"match", "RED BLUE", 2, 2, BATCH_OPTIONS, "play duels between two pilots, with no screen",
     match_run},
    {"tournament", "PILOT...", 2, TOURNAMENT_MAX_PILOTS, BATCH_OPTIONS,
     "rank pilots in a round robin", tournament_run},
    {0},
};

static const Subcommand *find(const char *name, Error *error)
{
    const char *names[COUNT_OF(COMMANDS)] = {0};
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
    if (arguments->word_count > command->most)
        return error_usage(error, "unexpected `%s`; usage: spaceballs %s %s%s[OPTION...]",
                           arguments->words[command->most], command->name, command->operands,
                           command->most ? " " : "");
    if (arguments->word_count < command->least)
        return error_usage(error,
                           "too few arguments, expected %d; usage: spaceballs %s %s [OPTION...]",
                           command->least, command->name, command->operands);
    return true;
}

bool commands_run(int argc, char **argv, Error *error)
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
    if (!command)
        return false;
    if (arguments.text[OPTION_HELP])
        usage_print(command);
    else if (arguments.text[OPTION_VERSION])
        printf("spaceballs %s\n", SPACEBALLS_VERSION);
    else
        return check(command, &arguments, error) && kiosk_check(command, &arguments, error) &&
               command->run(command, &arguments, error);
    return true;
}
