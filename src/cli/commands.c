#include "cli/commands.h"

#include "cli/achievements.h"
#include "cli/arcade.h"
#include "cli/catalog.h"
#include "cli/check.h"
#include "cli/headless.h"
#include "cli/interactive.h"
#include "cli/match.h"
#include "cli/merge.h"
#include "cli/new_entrant.h"
#include "cli/pilot_name.h"
#include "cli/share.h"
#include "cli/tournament.h"
#include "contest/tournament.h"
#include "games/assets.h"
#include "games/mission.h"
#include "games/registry.h"
#include "store/theme.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define DUEL_OPTIONS                                                                     \
    (WITH(RED) | WITH(BLUE) | WITH(SEED) | WITH(ARENA) | WITH(ROUNDS) | WITH(FIRST_TO) | \
     WITH(GUARD) | WITH(RECORD))
#define RULES_OPTIONS (WITH(RULES) | WITH(SHIP) | WITH(DIFFICULTY))
#define FOLDER_OPTIONS (WITH(TRUST) | WITH(ALLOW))
#define CONTEST_OPTIONS                                                                    \
    (FOLDER_OPTIONS | WITH(SEED) | WITH(ARENA) | WITH(JOBS) | WITH(JSON) | WITH(TIMEOUT) | \
     WITH(BUDGET) | WITH(RECORD_DIR) | WITH(LOG_DIR) | WITH(GAME) | RULES_OPTIONS | WITH(PLAYERS))
#define PUBLISH_OPTIONS (WITH(CSV) | WITH(REPORT))
#define EXPORT_OPTIONS (WITH(EXPORT) | WITH(START) | WITH(END) | WITH(SIZE))
/* For the commands that a kiosk refuses. */
#define HOME_SCREEN_OPTIONS (SCREEN_OPTIONS & ~(WITH(KIOSK) | WITH(IDLE)))
#define ROSTER_OPTIONS (WITH(ROSTER) | WITH(ENTRANTS))

const Subcommand COMMANDS[MAX_COMMANDS] = {
    {"", "", 0, 0, SCREEN_OPTIONS | WITH(NAME), "the menu", interactive_command},
    {"campaign", "[MISSION|FILE]", 0, 1, SCREEN_OPTIONS | WITH(JSON),
     "missions in all the games, or one of your own", interactive_command},
    {"daily", "", 0, 0, SCREEN_OPTIONS | WITH(DATE) | WITH(JSON),
     "today's run, the same for everybody", interactive_command},
    {"duel", "", 0, 0, SCREEN_OPTIONS | DUEL_OPTIONS | FOLDER_OPTIONS,
     "take more fuel than the other ball, then catch it", interactive_command},
    {"asteroids", "", 0, 0,
     SCREEN_OPTIONS | RULES_OPTIONS | WITH(SEED) | WITH(DATE) | WITH(DEMO) | WITH(RECORD) |
         WITH(PILOT) | FOLDER_OPTIONS,
     "shoot the rocks, or set out on a voyage", interactive_command},
    {"bounce", "", 0, 0, SCREEN_OPTIONS | WITH(LEVEL) | WITH(RECORD),
     "throw a ball: a sandbox, and levels against par", interactive_command},
    {"melee", "", 0, 0,
     SCREEN_OPTIONS | WITH(PLAYERS) | WITH(RULES) | WITH(SEED) | WITH(GUARD) | WITH(DEMO) |
         WITH(RECORD) | WITH(PILOT) | FOLDER_OPTIONS,
     "catch the balls that carry less fuel, in a crowd", interactive_command},
    {"host", "[GAME]", 0, 1,
     HOME_SCREEN_OPTIONS | DUEL_OPTIONS | RULES_OPTIONS | WITH(PLAYERS) | WITH(FROM) | WITH(NAME),
     "open a room for friends: duel, asteroids or melee", interactive_command},
    {"join", "[CODE]", 0, 1, HOME_SCREEN_OPTIONS | WITH(GUARD) | WITH(NAME) | WITH(WATCH),
     "enter a room, to play or to watch", interactive_command},
    {"arcade", "DIR [ACTION]", 1, 4, (SCREEN_OPTIONS & ~WITH(KIOSK)) | WITH(JSON) | WITH(GUESTS),
     "a server where a visitor's SSH key is their account", arcade_command},
    {"resume", "[FILE]", 0, 1,
     HOME_SCREEN_OPTIONS | WITH(RED) | WITH(BLUE) | WITH(PILOT) | WITH(RECORD) | FOLDER_OPTIONS,
     "go on with the latest saved game, or that one", interactive_command},
    {"replay", "FILE...", 1, MERGE_MAX_FILES,
     HOME_SCREEN_OPTIONS | WITH(CHECK) | WITH(JSON) | EXPORT_OPTIONS,
     "watch a replay, check it, print it or export it", interactive_command},
    {"edit", "FILE [NAME]", 1, 2, HOME_SCREEN_OPTIONS,
     "edit a .level or an .arena; a new one may copy NAME", interactive_command},
    {"share", "FILE|NAME|GAME", 1, 1, CHALLENGE_OPTIONS,
     "print a code for a map, a mission, a save or a score", share_command},
    {"open", "CODE|FILE|NAME", 1, INT_MAX, SCREEN_OPTIONS | WITH(PRINT),
     "play what a code holds, or print it", interactive_command},
    {"scores", "", 0, 0, WITH(JSON), "print stars, medals, the ladder and the boards",
     achievements_scores},
    {"pilots", "", 0, 0, WITH(JSON), "list the duel's built-in pilots, weakest first",
     achievements_pilots},
    {"catalog", "", 0, 0, WITH(JSON), "print the Voyage's upgrades, enemies, sectors and ships",
     catalog_command},
    {"arena", "", 0, 0, WITH(SEED), "print a generated arena as a file", headless_arena},
    {"new", "FOLDER", 1, 1, WITH(GAME) | WITH(LANGUAGE),
     "write a first pilot program, ready to run", new_entrant_command},
    {"match", "PILOT...", 1, MAX_SEATS, CONTEST_OPTIONS | WITH(GAMES) | WITH(FROM),
     "play games between pilots, with no screen", match_command},
    {"check", "[THING...]", 0, TOURNAMENT_MAX_PILOTS, CONTEST_OPTIONS | ROSTER_OPTIONS,
     "verify files, codes and pilots, and name their faults", check_command},
    {"tournament", "[PILOT...]", 0, TOURNAMENT_MAX_PILOTS,
     CONTEST_OPTIONS | ROSTER_OPTIONS | WITH(GAMES) | WITH(GAUNTLET) | WITH(SPRT) | WITH(RESULTS) |
         PUBLISH_OPTIONS,
     "rank pilots in a round robin or a gauntlet", tournament_command},
    {"standings", "[FILE...]", 0, MERGE_MAX_FILES, WITH(JSON) | WITH(SPRT) | PUBLISH_OPTIONS,
     "merge tournaments' results into one table", merge_command},
    {0},
};

enum { TERM_COLUMNS = 22, TERM_SIZE = 64, LINE_COLUMNS = 79 };

static void print_entry(const char *prefix, const char *name, const char *value, const char *about)
{
    char term[TERM_SIZE];
    utf8_format(term, sizeof term, "%s%s %s", prefix, name, value ? value : "");
    printf("  %-*s %s\n", TERM_COLUMNS, term, about);
}

static void print_rules(const char *const *names)
{
    char about[LINE_COLUMNS];
    utf8_format(about, sizeof about, "%s (the default)", names[0]);
    for (int i = 1; names[i]; i++)
        utf8_append(about, sizeof about, "%s%s", names[i + 1] ? ", " : " or ", names[i]);
    print_entry("--", OPTIONS[OPTION_RULES].name, OPTIONS[OPTION_RULES].value, about);
}

/* Describes an option as it works with that command. */
static const char *option_about(const Subcommand *command, OptionId option)
{
    static const struct {
        const char *command;
        OptionId option;
        const char *about;
    } exceptions[] = {
        {"share", OPTION_SEED, "the challenge's seed, which Asteroids and Melee need"},
        {"share", OPTION_PLAYERS, "up to 8 in Melee (default: 6)"},
        {"share", OPTION_NAME, "who set the challenge (default: nobody is named)"},
        {"check", OPTION_SEED, "the seed of the pilots' games (default: 1)"},
    };
    for (int i = 0; i < COUNT_OF(exceptions); i++)
        if (exceptions[i].option == option && strcmp(exceptions[i].command, command->name) == 0)
            return exceptions[i].about;
    return OPTIONS[option].about;
}

static void print_options(const char *heading, OptionSet set, const Subcommand *command)
{
    const Game *game = registry_find(command->name);
    if (set)
        printf("\n%s:\n", heading);
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (!(set >> i & 1))
            continue;
        if (i == OPTION_RULES && game && game->rule_sets)
            print_rules(game->rule_sets);
        else
            print_entry("--", OPTIONS[i].name, OPTIONS[i].value,
                        option_about(command, (OptionId)i));
    }
}

static void print_actions(void)
{
    puts("\nActions, for the operator (see `man spaceballs-arcade`):");
    for (const ArcadeAction *action = ARCADE_ACTIONS; action->name; action++)
        print_entry("", action->name, action->operands, action->about);
}

/* Returns the game that the command or --game names, or else the usual game of contests. */
static const Game *game_of_pilots(const Arguments *arguments)
{
    const char *name = arguments->text[OPTION_GAME];
    const Game *game = registry_find(name ? name : arguments->command);
    return game && game->contest ? game : registry_game_with(CAPABILITY_CONTEST);
}

static void print_pilots(const Game *game, bool on_screen)
{
    printf("\nPilots for %s:\n", game->name);
    if (on_screen)
        print_entry("", PILOT_PERSON_NAME, NULL, PILOT_PERSON_ABOUT);
    for (const BuiltinPilot *const *builtin = game->pilots; *builtin; builtin++)
        print_entry("", (*builtin)->name, NULL, (*builtin)->about);
    for (const PilotPrefix *prefix = PILOT_PREFIXES; prefix->text; prefix++)
        if (pilot_prefix_suits(prefix, game))
            print_entry("", prefix->usage, NULL, prefix->about);
    print_entry("", "NAME=PILOT", NULL, "any pilot, under a name of your choice");
}

/* Lists the built-in files of a folder of data/, wrapped to the line. `first` is a name to list
 * before them, or NULL. */
static void print_built_in(const char *folder, const char *first)
{
    int column = printf("\nBuilt-in %s: %s", folder, first ? first : assets_at(folder, 0)->name);
    for (int i = first ? 0 : 1; assets_at(folder, i); i++) {
        const char *name = assets_at(folder, i)->name;
        if (column + utf8_length(name) + 2 > LINE_COLUMNS)
            column = printf(",\n  %s", name);
        else
            column += printf(", %s", name);
    }
    putchar('\n');
}

/* Prints the help of one command or, for the menu's row, the overview of all commands. */
static void print_help(const Subcommand *command, const Arguments *arguments)
{
    const bool overview = command == COMMANDS;
    const OptionSet options = overview ? ~UNIVERSAL_OPTIONS : command->options;
    if (overview) {
        puts("usage: spaceballs [COMMAND] [OPTION...]\n\nWith no command, the menu "
             "opens.\n\nCommands:");
        for (const Subcommand *each = COMMANDS + 1; each->name; each++)
            print_entry("", each->name, each->operands, each->about);
    } else {
        printf("usage: spaceballs %s %s%s[OPTION...]\n  %s\n", command->name, command->operands,
               command->max ? " " : "", command->about);
    }
    if (command->run == arcade_command)
        print_actions();
    print_options("Options", (options & ~SCREEN_OPTIONS) | UNIVERSAL_OPTIONS, command);
    print_options("On screen", options & SCREEN_OPTIONS, command);
    if (options & (WITH(RED) | WITH(PILOT) | WITH(JOBS)))
        print_pilots(game_of_pilots(arguments), options & (WITH(RED) | WITH(PILOT)));
    for (const Game *const *game = GAMES; *game; game++)
        if ((*game)->maps && (overview || choice_same(command->name, (*game)->name)))
            print_built_in((*game)->maps->folder, (*game)->maps->default_name);
    if (options & WITH(THEME))
        print_built_in(THEME_FOLDER, NULL);
    puts("\nThe manual is `man 6 spaceballs`.");
}

const Subcommand *commands_find(const char *name)
{
    for (const Subcommand *command = COMMANDS + 1; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

static bool refuse_command(const char *name, Error *error)
{
    const char *names[MAX_COMMANDS] = {0};
    for (int i = 1; COMMANDS[i].name; i++)
        names[i - 1] = COMMANDS[i].name;
    return choice_refuse(error, "command", name, names);
}

static bool refuse_misplaced_option(const Subcommand *command, int option, Error *error)
{
    error_usage(error, "--%s does not go with %s; it is for", OPTIONS[option].name,
                command->name[0] ? command->name : "the menu");
    const char *separator = " ";
    for (const Subcommand *other = COMMANDS + 1; other->name; other++) {
        if (other->options >> option & 1) {
            utf8_append(error->message, ERROR_SIZE, "%s`%s`", separator, other->name);
            separator = ", ";
        }
    }
    return false;
}

static bool check_arguments(const Subcommand *command, const Arguments *arguments, Error *error)
{
    for (int option = 0; option < OPTION_COUNT; option++)
        if (arguments->text[option] && !(command->options >> option & 1))
            return refuse_misplaced_option(command, option, error);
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

static bool is_built_in_pilot(const Game *game, const char *name)
{
    while (strncmp(name, "guard:", strlen("guard:")) == 0)
        name += strlen("guard:");
    return choice_same(name, PILOT_PERSON_NAME) || game_find_pilot(game, name);
}

/* Whether a kiosk may have the option with this value. `game` is NULL for a command that takes
 * no pilot or map. */
static bool kiosk_allows(const Game *game, OptionId option, const char *value)
{
    if (game && (option == OPTION_RED || option == OPTION_BLUE))
        return is_built_in_pilot(game, value);
    if (game && (option == OPTION_ARENA || option == OPTION_LEVEL))
        return choice_same(value, game->maps->default_name) ||
               assets_find(game->maps->folder, value) >= 0;
    if (option == OPTION_THEME)
        return assets_find(THEME_FOLDER, value) >= 0;
    return option != OPTION_RECORD && option != OPTION_PILOT;
}

/* A kiosk refuses every option and operand that would run a command or name a path. */
static bool check_kiosk(const Arguments *arguments, Error *error)
{
    const Game *game = registry_find(arguments->command);
    const bool campaign = strcmp(arguments->command, "campaign") == 0;
    if (!options_confined(arguments))
        return !arguments->text[OPTION_IDLE] || error_usage(error, "--idle goes with --kiosk");
    if (campaign && arguments->word_count > 0 &&
        assets_find(MISSION_FOLDER, arguments->words[0]) < 0)
        return error_usage(
            error,
            "`%.60s` is not allowed with --kiosk, which opens no path; expected a mission's name",
            arguments->words[0]);
    if (arguments->text[OPTION_KIOSK] && !game && !campaign && arguments->command[0] &&
        strcmp(arguments->command, "daily") != 0 && strcmp(arguments->command, "open") != 0)
        return error_usage(error, "`%s` is not allowed with --kiosk; expected the menu or a game",
                           arguments->command);
    for (int option = 0; option < OPTION_COUNT; option++)
        if (arguments->text[option] &&
            !kiosk_allows(game, (OptionId)option, arguments->text[option]))
            return error_usage(
                error,
                "--%s %.60s is not allowed with --kiosk, which runs no command and opens no path",
                OPTIONS[option].name, arguments->text[option]);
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
    const char *name = arguments.word_count > 0 ? arguments.words[0] : NULL;
    if (name) {
        command = commands_find(name);
        arguments.words++;
        arguments.word_count--;
    }
    if (arguments.unknown)
        return options_refuse(arguments.unknown, command ? command->options : 0, error);
    if (!command)
        return refuse_command(name, error);
    arguments.command = command->name;
    if (arguments.text[OPTION_HELP])
        print_help(command, &arguments);
    else if (arguments.text[OPTION_VERSION])
        printf("spaceballs %s\n", SPACEBALLS_VERSION);
    else
        return check_arguments(command, &arguments, error) && check_kiosk(&arguments, error) &&
               command->run(&arguments, error);
    return true;
}
