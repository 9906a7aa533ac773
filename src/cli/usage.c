#include "cli/usage.h"

#include "cli/arcade.h"
#include "games/assets.h"
#include "games/registry.h"
#include "store/theme.h"
#include "text/utf8.h"

#include <stdio.h>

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

/* `game` is NULL unless the command is that of one game. */
static void print_options(const char *heading, OptionSet set, const Game *game)
{
    if (set)
        printf("\n%s:\n", heading);
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (!(set >> i & 1))
            continue;
        if (i == OPTION_RULES && game && game->rule_sets)
            print_rules(game->rule_sets);
        else
            print_entry("--", OPTIONS[i].name, OPTIONS[i].value, OPTIONS[i].about);
    }
}

static void print_actions(void)
{
    puts("\nActions, for the operator (see `man spaceballs-arcade`):");
    for (const ArcadeAction *action = ARCADE_ACTIONS; action->name; action++)
        print_entry("", action->name, action->operands, action->about);
}

static void print_pilots(bool on_screen)
{
    puts("\nPilots:");
    if (on_screen)
        print_entry("", "you", NULL, "a person at the keyboard");
    for (const BuiltinPilot *const *builtin = registry_default()->pilots; *builtin; builtin++)
        print_entry("", (*builtin)->name, NULL, (*builtin)->about);
    print_entry("", "exec:COMMAND", NULL, "a program of yours");
    print_entry("", "octave:FOLDER", NULL, "a Matlab team of the original contest");
    print_entry("", "guard:PILOT", NULL, "any of these, kept from crashing");
    print_entry("", "NAME=PILOT", NULL, "any of these, under a name of your choice");
}

/* `first` comes before the folder's files, unless it is NULL. */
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

void usage_print(const Subcommand *command)
{
    const OptionSet anywhere = WITH(HELP) | WITH(VERSION);
    const bool overview = command == COMMANDS;
    const OptionSet options = overview ? ~anywhere : command->options;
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
    print_options("Options", (options & ~SCREEN_OPTIONS) | anywhere,
                  overview ? NULL : registry_find(command->name));
    print_options("On screen", options & SCREEN_OPTIONS, NULL);
    if (options & (WITH(RED) | WITH(GAMES)))
        print_pilots(options & WITH(RED));
    for (const Game *const *game = GAMES; *game; game++)
        if ((*game)->maps && (overview || choice_same(command->name, (*game)->name)))
            print_built_in((*game)->maps->folder, (*game)->maps->default_name);
    if (options & WITH(THEME))
        print_built_in(THEME_FOLDER, NULL);
    puts("\nThe manual is `man spaceballs`.");
}
