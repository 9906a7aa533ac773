/* The candidates for a value come from its placeholder in the help, such as `on|off`, `PILOT` or
 * `NAME|FILE`, so an option or a command needs no more than its row in the table. */
#include "cli/completion.h"

#include "cli/arcade.h"
#include "cli/commands.h"
#include "cli/headless.h"
#include "cli/pilot_name.h"
#include "cli/share.h"
#include "games/assets.h"
#include "games/mission.h"
#include "games/registry.h"
#include "games/score_challenge.h"
#include "games/voyage.h"
#include "store/library.h"
#include "store/theme.h"
#include "text/utf8.h"

#include <ctype.h>
#include <string.h>

enum { PLACEHOLDER_SIZE = 64 };

typedef struct {
    /* What the words before the cursor say. */
    const Subcommand *command;  /* the menu's row until a command is named */
    const Game *game;           /* named as the command, an operand or --game; else NULL */
    const ArcadeAction *action; /* NULL until one is named */
    int operand_count;
    OptionSet given;
    const Option *option; /* whose value is at the cursor; else NULL */
    bool options_ended;   /* by `--` */

    /* The reply. */
    const char *rest;  /* the part of the word at the cursor that a candidate replaces */
    const char *paths; /* "none", "files" or "folders" */
    Buffer candidates;
} Completion;

static void offer(Completion *completion, const char *candidate, const char *about)
{
    buffer_printf(&completion->candidates, "%s\t%s\n", candidate, about);
}

/* `names` ends with NULL, and may be NULL itself. */
static void offer_all(Completion *completion, const char *const *names)
{
    for (; names && *names; names++)
        offer(completion, *names, "");
}

static void offer_assets(Completion *completion, const char *folder)
{
    for (int i = 0; assets_at(folder, i); i++)
        offer(completion, assets_at(folder, i)->name, "");
}

static void offer_files(Completion *completion)
{
    completion->paths = "files";
}

static void offer_folders(Completion *completion)
{
    completion->paths = "folders";
}

static void offer_saves(Completion *completion)
{
    offer(completion, "latest", "the newest automatic save");
    offer_files(completion);
}

static void offer_missions(Completion *completion)
{
    offer_assets(completion, MISSION_FOLDER);
}

/* Whether programs can fly the game, for --game; it has a score to beat, for `share`; or else it
 * can be hosted. */
static bool suits_command(const Completion *completion, const Game *game)
{
    Error ignored;
    if (completion->option == &OPTIONS[OPTION_GAME])
        return game->contest != NULL;
    if (completion->command->run == share_command)
        return score_challenge_suits(game, &ignored);
    return game->sharing != NULL;
}

static void offer_games(Completion *completion)
{
    for (const Game *const *game = GAMES; *game; game++)
        if (suits_command(completion, *game))
            offer(completion, (*game)->name, (*game)->about);
}

static void offer_actions(Completion *completion)
{
    for (const ArcadeAction *action = ARCADE_ACTIONS; action->name; action++)
        offer(completion, action->name, action->about);
}

/* Offers the game's built-in pilots, apart from those that `offered` has too; it may be NULL. */
static void offer_builtin_pilots(Completion *completion, const Game *game, const Game *offered)
{
    for (const BuiltinPilot *const *pilot = game->pilots; pilot && *pilot; pilot++)
        if (!offered || !game_find_pilot(offered, (*pilot)->name))
            offer(completion, (*pilot)->name, (*pilot)->about);
}

static void offer_pilots(Completion *completion)
{
    const size_t name_length = strcspn(completion->rest, ":=");
    if (completion->rest[name_length] == '=') /* NAME=PILOT */
        completion->rest += name_length + 1;
    while (pilot_skip_prefix(&completion->rest, "guard:")) {
    }
    if (pilot_skip_prefix(&completion->rest, "exec:")) {
        offer_files(completion);
        return;
    }
    if (pilot_skip_prefix(&completion->rest, "folder:") ||
        pilot_skip_prefix(&completion->rest, "octave:")) {
        offer_folders(completion);
        return;
    }
    if (completion->command->options & SCREEN_OPTIONS)
        offer(completion, PILOT_PERSON_NAME, PILOT_PERSON_ABOUT);
    const Game *game = completion->game ? completion->game : registry_game_with(CAPABILITY_CONTEST);
    const bool any_game = !completion->game && completion->option == &OPTIONS[OPTION_PILOT];
    offer_builtin_pilots(completion, game, NULL);
    for (const Game *const *other = GAMES; any_game && *other; other++) /* a save may be of any */
        offer_builtin_pilots(completion, *other, game);
    for (const PilotPrefix *prefix = PILOT_PREFIXES; prefix->text; prefix++)
        if (pilot_prefix_suits(prefix, game))
            offer(completion, prefix->text, prefix->about);
    offer_folders(completion);
}

static void offer_dates(Completion *completion)
{
    offer(completion, "today", "the present day, in UTC");
}

static void offer_ships(Completion *completion)
{
    const GameVoyage *voyage = registry_game_with(CAPABILITY_VOYAGE)->voyage;
    CatalogItem ship;
    for (int i = 0; (ship = voyage->item(CATALOG_SHIPS, i)).name[0]; i++)
        offer(completion, ship.name, ship.about);
}

/* Of all numbers, only the levels of difficulty are few enough to offer. */
static void offer_numbers(Completion *completion)
{
    const GameVoyage *voyage = registry_game_with(CAPABILITY_VOYAGE)->voyage;
    if (completion->option != &OPTIONS[OPTION_DIFFICULTY])
        return;
    for (int i = 0; i < catalog_count(voyage, CATALOG_LEVELS); i++)
        buffer_printf(&completion->candidates, "%d\t%s\n", i + 1,
                      voyage->item(CATALOG_LEVELS, i).about);
}

/* A name that several kinds have is offered with each extension. */
static void offer_built_in(Completion *completion, DocumentKind kind)
{
    const char *folder = document_folder(kind);
    for (int i = 0; folder && assets_at(folder, i); i++) {
        const char *name = assets_at(folder, i)->name;
        const bool unique = document_built_in_kinds(name) == 1U << kind;
        buffer_printf(&completion->candidates, "%s%s%s\t%s\n", name, unique ? "" : ".",
                      unique ? "" : DOCUMENT_KINDS[kind], DOCUMENT_KINDS[kind]);
    }
}

static void offer_documents(Completion *completion)
{
    Paths paths;
    Library library = {0};
    for (int kind = 0; kind < DOCUMENT_KIND_COUNT; kind++)
        offer_built_in(completion, (DocumentKind)kind);
    paths_find(&paths);
    library_list(&library, &paths);
    for (int i = 0; i < library.count; i++)
        offer(completion, library.items[i].name, DOCUMENT_KINDS[library.items[i].kind]);
    library_free(&library);
    if (completion->command->run == share_command)
        offer_saves(completion);
}

/* As an operand, a NAME is a map for `edit` to start from, or a thing to share or open. */
static void offer_operand_names(Completion *completion)
{
    const Subcommand *command = completion->command;
    if (command->run == share_command || command == commands_find("open"))
        offer_documents(completion);
    for (const Game *const *game = GAMES; command == commands_find("edit") && *game; game++)
        if ((*game)->maps)
            offer_assets(completion, (*game)->maps->folder);
}

/* As an option's value, a NAME is a theme, a ship, a rule set, or a map of the kind that the option
 * is named after. */
static void offer_names(Completion *completion)
{
    const Option *option = completion->option;
    if (!option)
        offer_operand_names(completion);
    if (option == &OPTIONS[OPTION_THEME]) {
        Paths paths;
        ThemeNames themes;
        paths_find(&paths);
        theme_list(&paths, &themes);
        offer_all(completion, themes.names);
    }
    if (option == &OPTIONS[OPTION_SHIP])
        offer_ships(completion);
    for (const Game *const *game = GAMES; option && *game; game++) {
        const GameMaps *maps = (*game)->maps;
        if (option == &OPTIONS[OPTION_RULES] && (!completion->game || completion->game == *game))
            offer_all(completion, (*game)->rule_sets);
        if (maps && strcmp(maps->kind, option->name) == 0) {
            offer(completion, maps->default_name, "");
            offer_assets(completion, maps->folder);
        }
    }
}

/* A placeholder in capitals that is not here, such as MS, has no candidates. */
static const struct {
    const char *name;
    void (*offer)(Completion *completion);
} PLACEHOLDERS[] = {
    {"ACTION", offer_actions}, {"DIR", offer_folders},  {"FILE", offer_files},
    {"FOLDER", offer_folders}, {"GAME", offer_games},   {"MISSION", offer_missions},
    {"NAME", offer_names},     {"PILOT", offer_pilots}, {"SAVE", offer_saves},
    {"DATE", offer_dates},     {"N", offer_numbers},
};

/* Offers each alternative in the first word of `usage`, such as `[MISSION|FILE]`. An alternative
 * that does not start with a capital stands for itself. */
static void offer_value(Completion *completion, const char *usage)
{
    char word[PLACEHOLDER_SIZE];
    char *position = NULL;
    utf8_format(word, sizeof word, "%.*s", (int)strcspn(usage, " "), usage);
    for (const char *name = strtok_r(word, "[|].", &position); name;
         name = strtok_r(NULL, "[|].", &position)) {
        if (!isupper((unsigned char)name[0]))
            offer(completion, name, "");
        for (int i = 0; i < COUNT_OF(PLACEHOLDERS); i++)
            if (strcmp(PLACEHOLDERS[i].name, name) == 0)
                PLACEHOLDERS[i].offer(completion);
    }
}

/* Offers the operand at `index` of a usage such as `FILE NAME`. A word with `...` repeats. */
static void offer_operand(Completion *completion, const char *usage, int index)
{
    for (; index > 0 && strchr(usage, ' '); index--)
        usage = strchr(usage, ' ') + 1;
    if (index == 0 || strstr(usage, "..."))
        offer_value(completion, usage);
}

static void offer_options(Completion *completion)
{
    const OptionSet spent = completion->given & ~(WITH(PILOT) | WITH(ALLOW));
    const OptionSet options = (completion->command->options | UNIVERSAL_OPTIONS) & ~spent;
    for (int i = 0; i < OPTION_COUNT; i++)
        if (options >> i & 1)
            buffer_printf(&completion->candidates, "--%s\t%s\n", OPTIONS[i].name, OPTIONS[i].about);
}

/* Returns the option of a word such as `--seed` or `--seed=7`, or NULL. */
static const Option *find_option(const char *word)
{
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (strncmp(word, "--", 2) == 0 && strcspn(word + 2, "=") == strlen(option->name) &&
            strncmp(word + 2, option->name, strlen(option->name)) == 0)
            return option;
    return NULL;
}

static void read_option(Completion *completion, const char *word)
{
    const Option *option = find_option(word);
    completion->options_ended = strcmp(word, "--") == 0;
    if (option)
        completion->given |= UINT64_C(1) << (option - OPTIONS);
    if (option && option->kind != VALUE_NONE && !strchr(word, '='))
        completion->option = option;
    else if (option == &OPTIONS[OPTION_GAME])
        completion->game = registry_find(strchr(word, '=') + 1);
}

/* Reads a word before the cursor. Unlike options_parse(), this passes over mistakes. */
static void read_word(Completion *completion, const char *word)
{
    if (completion->option) {
        if (completion->option == &OPTIONS[OPTION_GAME])
            completion->game = registry_find(word);
        completion->option = NULL; /* the word was the option's value */
    } else if (word[0] == '-' && !completion->options_ended) {
        read_option(completion, word);
    } else if (completion->command == COMMANDS) {
        const Subcommand *command = commands_find(word);
        completion->command = command ? command : COMMANDS;
        if (registry_find(word))
            completion->game = registry_find(word);
    } else {
        if (!completion->game && !(completion->command->options & WITH(GAME)))
            completion->game = registry_find(word);
        if (completion->command->run == arcade_command &&
            completion->operand_count == ARCADE_WORD_ACTION)
            completion->action = arcade_find_action(word);
        completion->operand_count++;
    }
}

static void offer_at_cursor(Completion *completion)
{
    const char *word = completion->rest;
    const bool dashed = word[0] == '-' && !completion->options_ended;
    if (dashed && !completion->option && strchr(word, '=')) {
        completion->option = find_option(word);
        completion->rest = strchr(word, '=') + 1;
    }
    if (completion->option) {
        offer_value(completion, completion->option->value ? completion->option->value : "");
    } else if (dashed) {
        if (!strchr(word, '='))
            offer_options(completion);
    } else if (completion->command == COMMANDS) {
        for (const Subcommand *command = COMMANDS + 1; command->name; command++)
            offer(completion, command->name, command->about);
    } else if (completion->action) {
        offer_operand(completion, completion->action->operands,
                      completion->operand_count - ARCADE_WORD_FIRST_OPERAND);
    } else if (completion->operand_count < completion->command->max) {
        offer_operand(completion, completion->command->operands, completion->operand_count);
    }
}

bool completion_print(char *const *words, int count, Error *error)
{
    const char *partial = words[count - 1];
    Completion completion = {COMMANDS, .rest = partial, .paths = "none"};
    Buffer reply = {0};
    for (int i = 0; i < count - 1; i++)
        read_word(&completion, words[i]);
    offer_at_cursor(&completion);
    buffer_printf(&reply, "%s\t%.*s\n%s", completion.paths, (int)(completion.rest - partial),
                  partial, buffer_text(&completion.candidates));
    buffer_free(&completion.candidates);
    return headless_print(&reply, error);
}
