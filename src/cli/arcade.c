#include "cli/arcade.h"

#include "arcade/backup.h"
#include "arcade/boards.h"
#include "arcade/tables.h"
#include "arcade/visit.h"
#include "cli/arcade_reports.h"
#include "cli/arcade_setup.h"
#include "cli/interactive.h"
#include "os/folder.h"
#include "os/tree.h"
#include "text/choice.h"
#include "text/number.h"
#include "text/utf8.h"

#include <stdio.h>
#include <string.h>

enum { FOLDER, ACTION, FIRST, SECOND }; /* the words */

static bool open_to_change(Database *database, const Arguments *arguments, Error *error)
{
    *database = (Database){.error = error, .failed = true};
    return visit_enter_folder(arguments->words[FOLDER], false, error) &&
           tables_open(database, DATABASE_WRITE, error);
}

/* Commits, and has the player's visits hear of it. */
static bool finish(Database *database, const ArcadePlayer *player, const char *what)
{
    if (!database_close(database))
        return false;
    visitors_wake_player(player->id);
    printf("%s %s\n", player->name, what);
    return true;
}

static bool rename_player(const Arguments *arguments, Error *error)
{
    Database database;
    open_to_change(&database, arguments, error);
    const ArcadePlayer player = players_with_name(&database, arguments->words[FIRST]);
    players_rename(&database, player.id, arguments->words[SECOND]);
    char what[ERROR_SIZE];
    utf8_format(what, sizeof what, "is now %s", arguments->words[SECOND]);
    return finish(&database, &player, what);
}

static bool ban(const Arguments *arguments, Error *error)
{
    const bool banned = strcmp(arguments->words[ACTION], "ban") == 0;
    Database database;
    open_to_change(&database, arguments, error);
    const ArcadePlayer player = players_with_name(&database, arguments->words[FIRST]);
    players_set_banned(&database, player.id, banned);
    return finish(&database, &player, banned ? "is banned" : "may play again");
}

static bool remove_player(const Arguments *arguments, Error *error)
{
    Database database;
    open_to_change(&database, arguments, error);
    const ArcadePlayer player = players_with_name(&database, arguments->words[FIRST]);
    players_remove(&database, player.id);
    return finish(&database, &player, "has been removed") &&
           tree_remove(players_paths(player.id, &LIMITS_DEFAULT).state, error);
}

static bool remove_entry(const Arguments *arguments, Error *error)
{
    Database database;
    uint64_t entry = 0;
    if (!number_parse_whole(arguments->words[FIRST], &entry) || entry > INT64_MAX)
        return error_usage(error, "`%.40s` is not an entry's number; `boards` lists them",
                           arguments->words[FIRST]);
    open_to_change(&database, arguments, error);
    boards_remove_entry(&database, (int64_t)entry);
    return database_close(&database) && puts("the entry has been removed") >= 0;
}

/* Root stays root here, to write wherever it likes. */
static bool back_up(const Arguments *arguments, Error *error)
{
    char path[FILE_PATH_SIZE];
    if (!file_from_root(arguments->words[FIRST], path, error))
        return false;
    if (file_exists(path))
        return error_set(error, "%s: it exists already; expected the name of a new folder", path);
    if (!folder_enter(arguments->words[FOLDER], error))
        return false;
    if (!file_exists(TABLES_FILE))
        return error_set(error, "%s: no arcade is there; expected " TABLES_FILE,
                         arguments->words[FOLDER]);
    return backup_make(path, error);
}

const ArcadeAction ARCADE_ACTIONS[ARCADE_ACTIONS_MAX] = {
    {"setup", "[ACCOUNT]", 0, 1, "print the account and sshd_config lines", arcade_setup_print},
    {"limits", "", 0, 0, "print the limits that are in force", arcade_reports_limits},
    {"players", "", 0, 0, "list the players, and who is on", arcade_reports_players},
    {"boards", "[NAME]", 0, 1, "list the entries, or one player's", arcade_reports_boards},
    {"rename", "NAME NEW", 2, 2, "give a player another name", rename_player},
    {"ban", "NAME", 1, 1, "shut out a player's keys, and hide their entries", ban},
    {"unban", "NAME", 1, 1, "undo that", ban},
    {"remove", "NAME", 1, 1, "delete a player, with their files and entries", remove_player},
    {"remove-entry", "NUMBER", 1, 1, "take one entry off its board", remove_entry},
    {"backup", "FOLDER", 1, 1, "copy the arcade to a new folder, while people play", back_up},
    {0},
};

static bool run_action(const Arguments *arguments, Error *error)
{
    const char *names[ARCADE_ACTIONS_MAX] = {0};
    const int operands = arguments->word_count - FIRST;
    const ArcadeAction *action = NULL;
    for (int i = 0; ARCADE_ACTIONS[i].name; i++) {
        names[i] = ARCADE_ACTIONS[i].name;
        if (strcmp(names[i], arguments->words[ACTION]) == 0)
            action = &ARCADE_ACTIONS[i];
    }
    if (!action)
        return choice_refuse(error, "action", arguments->words[ACTION], names);
    if (operands < action->least || operands > action->most)
        return error_usage(error, "usage: spaceballs arcade DIR %s %s", action->name,
                           action->operands);
    if (arguments->text[OPTION_JSON])
        return error_usage(error, "--json goes with no action: `spaceballs arcade DIR --json`");
    return action->run(arguments, error);
}

bool arcade_command(const Arguments *arguments, Error *error)
{
    const bool acts = arguments->word_count > ACTION;
    if (!database_available(error))
        return false;
    if (!arguments->words[FOLDER][0])
        return error_usage(error, "DIR is empty; expected the arcade's folder");
    if (arguments->text[OPTION_GUESTS] && !(acts && strcmp(arguments->words[ACTION], "setup") == 0))
        return error_usage(error, "--guests goes with `setup`");
    if (acts)
        return run_action(arguments, error);
    if (arguments->text[OPTION_JSON])
        return arcade_reports_json(arguments, error);
    return interactive_arcade(arguments, error);
}
