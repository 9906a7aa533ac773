#include "cli/arcade.h"

#include "arcade/admission.h"
#include "arcade/backup.h"
#include "arcade/levels.h"
#include "arcade/log.h"
#include "arcade/storage.h"
#include "arcade/tables.h"
#include "cli/arcade_doctor.h"
#include "cli/arcade_fetch.h"
#include "cli/arcade_reports.h"
#include "cli/arcade_setup.h"
#include "cli/headless.h"
#include "cli/interactive.h"
#include "os/account.h"
#include "os/clock.h"
#include "os/tree.h"
#include "text/choice.h"
#include "text/number.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KICK_POLL_SECONDS 0.02
#define KICK_WAIT_SECONDS 5.0 /* for a visit to save its game and end */

static const char *first_operand(const Arguments *arguments)
{
    return arguments->words[ARCADE_WORD_FIRST_OPERAND];
}

static bool enter(const Arguments *arguments, FolderEntry entry, Error *error)
{
    return arcade_folder_enter(arguments->words[ARCADE_WORD_FOLDER], entry, error);
}

/* Prints what has been done, and logs it under the operator's own login. */
static bool PRINTF_LIKE(1, 2) announce(const char *format, ...)
{
    const char *login = getenv("SUDO_USER");
    char text[ERROR_SIZE];
    Limits limits;
    Error ignored; /* a mistake in the limits is reported after the action */
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    limits_load(&limits, &ignored);
    login = login ? login : account_name();
    log_event(&limits, "", "operator", "(%s): %s", login[0] ? login : "unknown", text);
    return puts(text) >= 0;
}

/* With `creating` the database is made if need be, for a change that may come before any visit. */
static bool open_to_change(Database *database, const Arguments *arguments, bool creating,
                           Error *error)
{
    *database = (Database){.error = error, .failed = true};
    if (!enter(arguments, ENTER_TO_OPERATE, error) ||
        (creating && !arcade_folder_enter(".", ENTER_TO_VISIT, error)))
        return false;
    storage_release_reserve();
    return tables_open(database, DATABASE_WRITE, error);
}

/* Commits the change, and wakes the player's visits so that they reload the account. */
static bool commit_change(Database *database, const ArcadePlayer *player)
{
    if (!database_close(database))
        return false;
    visitors_wake_player(player->id);
    return true;
}

static bool rename_player(const Arguments *arguments, Error *error)
{
    const char *name = arguments->words[ARCADE_WORD_SECOND_OPERAND];
    Database database;
    open_to_change(&database, arguments, false, error);
    const ArcadePlayer player = players_with_name(&database, first_operand(arguments));
    players_rename(&database, player.id, name);
    return commit_change(&database, &player) && announce("%s is now %s", player.name, name);
}

static bool invite(const Arguments *arguments, Error *error)
{
    const char *name = first_operand(arguments);
    Database database;
    open_to_change(&database, arguments, true, error);
    const JoinCode code = players_invite(&database, name);
    return database_close(&database) && announce("%s is invited", name) &&
           printf("%s\nThey connect with their own key, and type this code. It works once, within "
                  "%d days.\n",
                  code.text, PLAYERS_INVITATION_DAYS) >= 0;
}

/* Whether the visitor is at that address, or has that name. `guest3` stands for `guest 3`. */
static bool matches(const Visitor *visitor, const char *who)
{
    const char *name = visitor->name;
    const size_t first_word = strcspn(name, " ");
    Network meant;
    Network own;
    if (network_parse(&meant, who))
        return network_parse(&own, visitor->address) && network_contains(&meant, &own);
    return choice_same(name, who) ||
           (name[first_word] && choice_same_start(name, who, first_word) &&
            strcmp(name + first_word + 1, who + first_word) == 0);
}

static int count_matching(Visitors *visitors, const char *who)
{
    int count = 0;
    visitors_list(visitors);
    for (int i = 0; i < visitors->count; i++)
        count += matches(&visitors->items[i], who);
    return count;
}

/* Ends the visits, and waits for them to have ended. Returns how many there were. */
static int put_out(const char *who)
{
    static Visitors visitors;
    const double deadline = clock_now() + KICK_WAIT_SECONDS;
    const int count = count_matching(&visitors, who);
    for (const Visitor *each = visitors.items; each < visitors.items + visitors.count; each++)
        if (matches(each, who) && visitors_dismiss(each->socket, DISMISSAL_KICKED))
            announce("%s%s%s has been put out", each->name, each->address[0] ? " at " : "",
                     each->address);
    for (const Visitor *each = visitors.items; each < visitors.items + visitors.count; each++)
        if (strpbrk(who, ".:") && !each->address[0] && visitor_is_of_earlier_release(each))
            printf("%s has been on since before the upgrade, so their address is unknown; `kick` "
                   "them by name\n",
                   each->name);
    while (count_matching(&visitors, who) > 0 && clock_now() < deadline)
        clock_sleep(KICK_POLL_SECONDS);
    return count;
}

static bool kick(const Arguments *arguments, Error *error)
{
    char who[ERROR_SIZE];
    utf8_format(who, sizeof who, "%s", first_operand(arguments));
    if (arguments->word_count > ARCADE_WORD_SECOND_OPERAND) /* `guest 3`, without quotes */
        utf8_append(who, sizeof who, " %s", arguments->words[ARCADE_WORD_SECOND_OPERAND]);
    return enter(arguments, ENTER_TO_OPERATE, error) &&
           (put_out(who) > 0 || error_set(error, "`%.60s` is not on; `players` says who is", who));
}

static bool ban_or_unban_network(const Arguments *arguments, bool banned, Error *error)
{
    char text[NETWORK_TEXT_SIZE];
    Database database;
    Network network;
    if (!network_parse(&network, first_operand(arguments)))
        return error_usage(error,
                           "`%.60s` is not an address; expected one such as 203.0.113.7, "
                           "203.0.113.0/24 or 2001:db8::/64",
                           first_operand(arguments));
    if (!strchr(first_operand(arguments), '/'))
        network = network_of_household(network);
    network_format(&network, text);
    open_to_change(&database, arguments, true, error);
    (banned ? admission_ban : admission_unban)(&database, &network);
    if (!database_close(&database) ||
        !announce("%s %s", text, banned ? "is banned" : "may come in again"))
        return false;
    if (banned)
        put_out(text);
    return true;
}

static bool ban_or_unban(const Arguments *arguments, Error *error)
{
    const bool banned = strcmp(arguments->words[ARCADE_WORD_ACTION], "ban") == 0;
    const char *who = first_operand(arguments);
    Database database;
    if (strpbrk(who, ".:"))
        return ban_or_unban_network(arguments, banned, error);
    if (choice_same_start(who, "guest ", strlen("guest ")))
        return error_set(error, "a guest has no account; ban the address that `players` shows");
    open_to_change(&database, arguments, false, error);
    const ArcadePlayer player = players_with_name(&database, who);
    players_set_banned(&database, player.id, banned);
    return commit_change(&database, &player) &&
           announce("%s %s", player.name, banned ? "is banned" : "may play again");
}

static bool remove_player(const Arguments *arguments, Error *error)
{
    Database database;
    if (!enter(arguments, ENTER_TO_OPERATE, error))
        return false;
    const bool needs_room = storage_release_reserve();
    tables_open(&database, DATABASE_READ, error);
    const ArcadePlayer player = players_with_name(&database, first_operand(arguments));
    const Paths paths = players_paths(player.id, &LIMITS_DEFAULT);
    /* On a full disk the player's files go first, to make room for the change to the database. */
    if (!database_close(&database) || (needs_room && !tree_remove(paths.state, error)))
        return false;
    tables_open(&database, DATABASE_WRITE, error);
    players_remove(&database, player.id);
    return commit_change(&database, &player) && tree_remove(paths.state, error) &&
           announce("%s has been removed", player.name);
}

/* `report` is the action that lists such numbers. */
static bool read_number(const Arguments *arguments, const char *what, const char *report,
                        int64_t *id, Error *error)
{
    uint64_t number = 0;
    const bool valid = number_parse_whole(first_operand(arguments), &number) && number <= INT64_MAX;
    *id = valid ? (int64_t)number : 0;
    return valid || error_usage(error, "`%.40s` is not %s's number; `%s` lists them",
                                first_operand(arguments), what, report);
}

static bool remove_entry(const Arguments *arguments, Error *error)
{
    Database database;
    int64_t entry;
    if (!read_number(arguments, "an entry", "boards", &entry, error))
        return false;
    open_to_change(&database, arguments, false, error);
    boards_remove_entry(&database, entry);
    return database_close(&database) && announce("entry %" PRId64 " has been removed", entry);
}

static bool print_level(const Arguments *arguments, Error *error)
{
    Database database;
    Buffer text = {0};
    int64_t id;
    if (!read_number(arguments, "a level", "levels", &id, error) ||
        !enter(arguments, ENTER_TO_OPERATE, error))
        return false;
    tables_open(&database, DATABASE_READ, error);
    levels_read(&database, id, &text);
    const bool printed = database_close(&database) && headless_print(&text, error);
    buffer_free(&text);
    return printed;
}

static bool remove_level(const Arguments *arguments, Error *error)
{
    Database database;
    int64_t id;
    if (!read_number(arguments, "a level", "levels", &id, error))
        return false;
    open_to_change(&database, arguments, false, error);
    const PublishedLevel level = levels_read(&database, id, NULL);
    levels_remove(&database, id);
    return database_close(&database) &&
           announce("level %" PRId64 ", %s by %s, has been removed with its board", id, level.name,
                    level.maker);
}

static bool announce_copy(const char *verb, const BackupContents *contents, const char *preposition,
                          const char *path)
{
    return announce("%s %" PRId64 " player%s, %" PRId64 " entr%s and %ld file%s (%.1f MB) %s %s",
                    verb, contents->players, contents->players == 1 ? "" : "s", contents->entries,
                    contents->entries == 1 ? "y" : "ies", contents->files,
                    contents->files == 1 ? "" : "s", (double)contents->bytes / LIMITS_MEGABYTE,
                    preposition, path);
}

static bool back_up(const Arguments *arguments, Error *error)
{
    char path[FILE_PATH_SIZE];
    BackupContents contents;
    if (!file_from_root(first_operand(arguments), path, error))
        return false;
    if (file_exists(path))
        return error_set(error, "%s: it exists already; expected the name of a new folder", path);
    return enter(arguments, ENTER_AS_CALLER, error) && backup_make(path, &contents, error) &&
           announce_copy("copied", &contents, "to", path);
}

static bool restore(const Arguments *arguments, Error *error)
{
    char path[FILE_PATH_SIZE];
    char folder[FILE_PATH_SIZE];
    Restoration restoration = {0};
    if (!file_absolute_path(first_operand(arguments), path, error) ||
        !enter(arguments, ENTER_AS_CALLER, error) || !file_absolute_path(".", folder, error))
        return false;
    if (strcmp(path, folder) == 0)
        return error_set(error, "%s is the arcade itself; expected a backup", path);
    if (strstr(file_name_of(path), ".partial"))
        return error_set(error, "%s is a copy that was never finished", path);
    if (!backup_restore(path, &restoration, error))
        return error_prefix(error, "could not restore");
    announce_copy("restored", &restoration.contents, "from", path);
    if (restoration.visitors > 0)
        printf("%d visitor%s on; their games were saved, and they may connect again\n",
               restoration.visitors, restoration.visitors == 1 ? " was" : "s were");
    if (restoration.replacement.replaced[0])
        printf("what was there before is in %s/%s, which `restore` takes too\n", folder,
               restoration.replacement.replaced);
    return true;
}

const ArcadeAction ARCADE_ACTIONS[MAX_ARCADE_ACTIONS] = {
    {"setup", "[ACCOUNT]", 0, 1, "print the account and sshd_config lines", arcade_print_setup,
     FAULTS_IGNORED},
    {"doctor", "", 0, 0, "check the whole installation, and name each cure", arcade_doctor,
     FAULTS_IGNORED, .has_json = true},
    {"limits", "", 0, 0, "print the limits that are in force", arcade_print_limits,
     FAULTS_FAIL_ON_LIMITS},
    {"players", "", 0, 0, "list the players, and who is on", arcade_print_players,
     FAULTS_FAIL_ON_LIMITS},
    {"boards", "[NAME]", 0, 1, "list the entries, or one player's", arcade_print_boards},
    {"levels", "[NAME]", 0, 1, "list the published levels, or one player's", arcade_print_levels},
    {"level", "NUMBER", 1, 1, "print a published level as its file", print_level},
    {"invite", "NAME", 1, 1, "make an account, and a code that opens it", invite},
    {"rename", "NAME NEW", 2, 2, "give a player another name", rename_player},
    {"kick", "NAME", 1, 2, "end the visits of a player, a guest or an address", kick},
    {"ban", "NAME", 1, 1, "shut out a player or an address", ban_or_unban},
    {"unban", "NAME", 1, 1, "let a banned player or address in again", ban_or_unban},
    {"remove", "NAME", 1, 1, "delete a player, with all that they have", remove_player},
    {"remove-entry", "NUMBER", 1, 1, "take one entry off its board", remove_entry},
    {"remove-level", "NUMBER", 1, 1, "delete a published level, with its board", remove_level},
    {"backup", "FOLDER", 1, 1, "copy the arcade to a new folder, while people play", back_up},
    {"restore", "FOLDER", 1, 1, "check a backup, and put it in the arcade's place", restore},
    {0},
};

const ArcadeAction *arcade_find_action(const char *name)
{
    for (const ArcadeAction *action = ARCADE_ACTIONS; action->name; action++)
        if (strcmp(action->name, name) == 0)
            return action;
    return NULL;
}

static bool refuse_action(const char *name, Error *error)
{
    const char *names[MAX_ARCADE_ACTIONS] = {0};
    for (int i = 0; ARCADE_ACTIONS[i].name; i++)
        names[i] = ARCADE_ACTIONS[i].name;
    return choice_refuse(error, "action", name, names);
}

/* Visitors are not told of these faults, so the operator is, at every chance. */
static bool report_faults(FaultHandling handling, Error *error)
{
    Database database;
    Limits limits;
    Error fault;
    fflush(stdout);
    if (!arcade_folder_share(error))
        return false;
    const bool limits_sound = limits_load_and_remember(&limits, error);
    tables_open(&database, DATABASE_READ, &fault);
    if (!storage_check_room(&database, &limits, &fault))
        fprintf(stderr, "spaceballs: %s\n", fault.message);
    database_close(&database);
    if (arcade_folder_has_lost_database())
        fputs("spaceballs: " TABLES_FILE " is missing; `restore` a backup\n", stderr);
    if (limits_sound)
        return true;
    utf8_append(error->message, sizeof error->message, " (the last good limits stay in force)");
    if (handling == FAULTS_WARNED_OF)
        fprintf(stderr, "spaceballs: %s\n", error->message);
    return handling == FAULTS_WARNED_OF;
}

static bool run_action(const Arguments *arguments, Error *error)
{
    const char *name = arguments->words[ARCADE_WORD_ACTION];
    const ArcadeAction *action = arcade_find_action(name);
    const int operands = arguments->word_count - ARCADE_WORD_FIRST_OPERAND;
    if (!action)
        return refuse_action(name, error);
    if (operands < action->min_operands || operands > action->max_operands)
        return error_usage(error, "usage: spaceballs arcade DIR %s %s", action->name,
                           action->operands);
    if (arguments->text[OPTION_JSON] && !action->has_json)
        return error_usage(error, "--json goes with no action, or with `doctor`");
    if (arguments->text[OPTION_GUESTS] && action->run != arcade_print_setup)
        return error_usage(error, "--guests goes with `setup`, or with no action");
    return action->run(arguments, error) &&
           (action->faults == FAULTS_IGNORED || report_faults(action->faults, error));
}

bool arcade_command(const Arguments *arguments, Error *error)
{
    if (!database_available(error))
        return false;
    if (!arguments->words[ARCADE_WORD_FOLDER][0])
        return error_usage(error, "DIR is empty; expected the arcade's folder");
    if (arguments->word_count > ARCADE_WORD_ACTION)
        return run_action(arguments, error);
    if (arguments->text[OPTION_JSON])
        return arcade_print_json(arguments, error);
    if (arcade_fetch_is_asked())
        return arcade_fetch(arguments, error);
    return interactive_command(arguments, error);
}
