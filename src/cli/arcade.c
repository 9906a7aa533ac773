#include "cli/arcade.h"

#include "arcade/boards.h"
#include "arcade/storage.h"
#include "arcade/tables.h"
#include "arcade/visit.h"
#include "cli/headless.h"
#include "cli/interactive.h"
#include "engine/body.h"
#include "games/mission.h"
#include "os/child.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/tree.h"
#include "text/choice.h"
#include "text/json.h"
#include "text/number.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ENTRIES_SHOWN = 100, TIME_SIZE = 32 };

/* What a report for the operator is made from, and its text. It is too large for the stack. */
typedef struct {
    Database database;
    Buffer text;
    Entry entries[MAX_ENTRIES_SHOWN];
    BoardList boards;
    Visitors visitors;
} Printout;

/* Opens the arcade for reading, has `write` make the report, and prints it. */
static bool print_report(const Arguments *arguments, bool may_be_missing,
                         void (*write)(Printout *printout, const Arguments *arguments),
                         Error *error)
{
    const char *folder = arguments->words[ARCADE_WORD_FOLDER];
    const bool missing = may_be_missing && !file_exists(folder);
    if (!missing && !visit_enter_folder(folder, false, error))
        return false;
    Printout *printout = calloc(1, sizeof *printout);
    if (!printout)
        return error_system(error, "%s", folder);
    if (missing) {
        tables_open_empty(&printout->database, error);
    } else {
        visitors_list(&printout->visitors);
        tables_open(&printout->database, DATABASE_READ, error);
    }
    write(printout, arguments);
    const bool printed =
        database_close(&printout->database) && headless_print(&printout->text, error);
    buffer_free(&printout->text);
    free(printout);
    return printed;
}

static void put_player_json(void *context, const ArcadePlayer *player)
{
    Buffer *out = context;
    json_begin_object(out, NULL);
    json_string(out, "name", player->name);
    json_int(out, "keys", player->key_count);
    json_int(out, "joined", player->joined);
    json_int(out, "seen", player->seen);
    json_int(out, "bytes", player->bytes + player->entry_bytes);
    json_bool(out, "banned", player->banned);
    if (player->rating)
        json_int(out, "rating", player->rating);
    else
        json_null(out, "rating");
    json_end_object(out);
}

static void put_visitor_json(const Visitor *visitor, Buffer *out)
{
    json_begin_object(out, NULL);
    json_string(out, "name", visitor->name);
    json_bool(out, "guest", !visitor->player);
    json_string(out, "doing", visitor->doing);
    json_end_object(out);
}

static void put_entry_json(const Board *board, const Entry *entry, Buffer *out)
{
    json_begin_object(out, NULL);
    json_string(out, "name", entry->name);
    json_int(out, "rank", entry->rank);
    json_int(out, "entry", entry->id);
    json_int(out, "at", entry->at);
    json_fixed(out, "seconds", entry->ticks * TICK_SECONDS, 2);
    if (board->kind == BOARD_MISSION)
        json_int(out, "stars", stars_count((StarSet)entry->score));
    else if (board->kind != BOARD_DAILY)
        json_int(out, "score", entry->score);
    json_end_object(out);
}

static void put_board_json(Printout *printout, const Board *board)
{
    Buffer *out = &printout->text;
    const int count =
        boards_read_top(&printout->database, board->id, printout->entries, MAX_ENTRIES_SHOWN);
    json_begin_object(out, NULL);
    json_string(out, "name", board->name);
    json_string(out, "kind", BOARD_KIND_NAMES[board->kind]);
    json_string(out, "game", board->game->name);
    json_int(out, "count", boards_count_entries(&printout->database, board->id));
    json_begin_array(out, "entries");
    for (int i = 0; i < count; i++)
        put_entry_json(board, &printout->entries[i], out);
    json_end_array(out);
    json_end_object(out);
}

static void write_json(Printout *printout, const Arguments *arguments)
{
    Buffer *out = &printout->text;
    (void)arguments;
    json_begin_object(out, NULL);
    json_begin_array(out, "players");
    players_list(&printout->database, put_player_json, out);
    json_end_array(out);
    json_begin_array(out, "online");
    for (int i = 0; i < printout->visitors.count; i++)
        put_visitor_json(&printout->visitors.items[i], out);
    json_end_array(out);
    json_begin_array(out, "boards");
    boards_list(&printout->database, &printout->boards);
    for (int i = 0; i < printout->boards.count; i++)
        put_board_json(printout, &printout->boards.items[i]);
    json_end_array(out);
    json_int(out, "bytes", storage_total(&printout->database));
    json_end_object(out);
    json_end_document(out);
}

/* A folder that does not exist is reported as an empty arcade. */
static bool print_json(const Arguments *arguments, Error *error)
{
    return print_report(arguments, true, write_json, error);
}

static bool print_limits(const Arguments *arguments, Error *error)
{
    Buffer text = {0};
    Limits limits;
    if (!visit_enter_folder(arguments->words[ARCADE_WORD_FOLDER], false, error) ||
        !limits_load(&limits, error))
        return false;
    limits_write(&limits, &text);
    return headless_print(&text, error);
}

static void put_player(void *context, const ArcadePlayer *player)
{
    Printout *printout = context;
    const char *doing = player->banned ? "  banned" : "";
    char seen[TIME_SIZE];
    char rating[TIME_SIZE];
    clock_format(seen, sizeof seen, "%Y-%m-%d %H:%M", (double)player->seen);
    utf8_format(rating, sizeof rating, player->rating ? "%d" : "-", player->rating);
    buffer_printf(&printout->text, "%-12s %6" PRId64 " %4d %6s %8.1f  %s%s\n", player->name,
                  player->id, player->key_count, rating,
                  (double)(player->bytes + player->entry_bytes) / LIMITS_MEGABYTE, seen, doing);
}

static void write_players(Printout *printout, const Arguments *arguments)
{
    const Visitors *visitors = &printout->visitors;
    (void)arguments;
    buffer_put(&printout->text, "name         folder keys rating       MB  last seen\n");
    players_list(&printout->database, put_player, printout);
    buffer_printf(&printout->text, "\n%.1f MB in all; %d on now\n",
                  (double)storage_total(&printout->database) / LIMITS_MEGABYTE, visitors->count);
    for (const Visitor *each = visitors->items; each < visitors->items + visitors->count; each++)
        buffer_printf(&printout->text, "%-12s %s\n", each->name, each->doing);
}

static bool print_players(const Arguments *arguments, Error *error)
{
    return print_report(arguments, false, write_players, error);
}

static void put_entry(Printout *printout, const Board *board, const Entry *entry)
{
    char title[BOARD_TEXT_SIZE];
    char result[BOARD_TEXT_SIZE];
    board_title(board, title);
    board_format_result(board, entry, result);
    buffer_printf(&printout->text, "%7" PRId64 "  %-32s %4d  %-12s  %s\n", entry->id, title,
                  entry->rank, entry->name, result);
}

static void write_boards(Printout *printout, const Arguments *arguments)
{
    Database *database = &printout->database;
    const int64_t player =
        arguments->word_count > ARCADE_WORD_FIRST_OPERAND
            ? players_with_name(database, arguments->words[ARCADE_WORD_FIRST_OPERAND]).id
            : 0;
    buffer_printf(&printout->text, "%7s  %-32s %4s  %-12s  %s\n", "entry", "board", "rank", "name",
                  "result");
    boards_list(database, &printout->boards);
    for (int i = 0; i < printout->boards.count; i++) {
        const Board *board = &printout->boards.items[i];
        printout->entries[0] = boards_entry_of(database, board->id, player);
        const int count =
            player ? printout->entries[0].id != 0
                   : boards_read_top(database, board->id, printout->entries, MAX_ENTRIES_SHOWN);
        for (int entry = 0; entry < count; entry++)
            put_entry(printout, board, &printout->entries[entry]);
    }
}

static bool print_boards(const Arguments *arguments, Error *error)
{
    return print_report(arguments, false, write_boards, error);
}

enum { MAX_ACCOUNT_LENGTH = 32 };

/* The lines of sshd_config that every arcade needs. X11 and the agent are turned off by name
 * because DisableForwarding misses them before OpenSSH 10. LANG is set because a forced command may
 * get no locale. Passwords are off because an empty one would let the `none` method succeed before
 * sshd saw the visitor's key. */
static const char SSHD_SETTINGS[] = "    ExposeAuthInfo yes\n"
                                    "    PubkeyAuthentication yes\n"
                                    "    AuthorizedKeysFile none\n"
                                    "    AuthorizedKeysCommand /bin/echo restrict,pty %t %k\n"
                                    "    AuthorizedKeysCommandUser nobody\n"
                                    "    PasswordAuthentication no\n"
                                    "    DisableForwarding yes\n"
                                    "    X11Forwarding no\n"
                                    "    AllowAgentForwarding no\n"
                                    "    PermitTunnel no\n"
                                    "    PermitUserRC no\n"
                                    "    PermitTTY yes\n"
                                    "    SetEnv LANG=C.UTF-8\n"
                                    "    ClientAliveInterval 15\n"
                                    "    ClientAliveCountMax 3\n";

static const char SSHD_KEYS_ONLY[] = "    AuthenticationMethods publickey\n"
                                     "    KbdInteractiveAuthentication no\n";

static const char SSHD_WITH_GUESTS[] = "    AuthenticationMethods publickey keyboard-interactive\n"
                                       "    KbdInteractiveAuthentication yes\n"
                                       "    PermitEmptyPasswords yes\n";

/* Refuses a path that cannot be quoted so that sshd, the account's shell and root's shell all
 * read it alike. */
static bool check_path(const char *path, Error *error)
{
    for (const char *c = path; *c; c++)
        if ((unsigned char)*c < ' ' || strchr("\x7f\\\"'#", *c))
            return error_usage(error,
                               "%s: expected a path with no quote, backslash, # or control "
                               "character, which sshd_config cannot hold",
                               path);
    return true;
}

static bool check_account(const char *name, Error *error)
{
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return (!name[length] && length <= MAX_ACCOUNT_LENGTH && name[0] >= 'a') ||
           error_usage(error,
                       "`%.60s` is not an account's name; expected small letters, digits, "
                       "- and _",
                       name);
}

static void put_path(Buffer *out, const char *before, const char *path, const char *after)
{
    buffer_put(out, before);
    buffer_shell(out, path);
    buffer_put(out, after);
}

static void write_script(const char *account, const char *program, const char *folder, bool guests,
                         Buffer *out)
{
    buffer_put(out,
               "# Nothing has been changed. Read these lines, and run them as root.\nset -e\n\n");
    put_path(out, "mkdir -m 700 ", folder, "\n");
    if (guests)
        buffer_put(out,
                   "# Guests need `UsePAM yes` and this empty password, with which anybody who "
                   "has a\n# login on this machine can probably `su` to the account.\n");
    buffer_printf(out,
                  "useradd --system --user-group --home-dir / --shell /bin/sh --password '%s' %s\n",
                  guests ? "" : "*", account);
    buffer_printf(out, "chown %s: ", account);
    put_path(out, "", folder, "\n");
    buffer_printf(out, "runuser -u %s -- ", account);
    put_path(out, "", program, " arcade ");
    put_path(out, "", folder, " limits\n\n");
    buffer_printf(out, "cat >/etc/ssh/sshd_config.d/spaceballs-%s.conf <<'END'\nMatch User %s\n",
                  account, account);
    put_path(out, "    ForceCommand ", program, " arcade ");
    put_path(out, "", folder, "\n");
    buffer_put(out, guests ? SSHD_WITH_GUESTS : SSHD_KEYS_ONLY);
    buffer_put(out, SSHD_SETTINGS);
    buffer_put(out, "END\n\n# Then have sshd read them: sshd -t && systemctl reload ssh\n");
}

/* The `setup` action prints a shell script with which root makes the account and configures
 * sshd. */
static bool print_setup(const Arguments *arguments, Error *error)
{
    const char *account = arguments->word_count > ARCADE_WORD_FIRST_OPERAND
                              ? arguments->words[ARCADE_WORD_FIRST_OPERAND]
                              : "play";
    char found[FILE_PATH_SIZE];
    char program[FILE_PATH_SIZE];
    char folder[FILE_PATH_SIZE];
    Buffer text = {0};
    if (!child_find(arguments->program, found))
        return error_set(error, "cannot tell where this program is; run it by its path");
    if (!file_absolute_path(found, program, error) ||
        !file_from_root(arguments->words[ARCADE_WORD_FOLDER], folder, error) ||
        !check_account(account, error) || !check_path(program, error) || !check_path(folder, error))
        return false;
    write_script(account, program, folder, arguments->text[OPTION_GUESTS], &text);
    return headless_print(&text, error);
}

static bool open_to_change(Database *database, const Arguments *arguments, Error *error)
{
    *database = (Database){.error = error, .failed = true};
    return visit_enter_folder(arguments->words[ARCADE_WORD_FOLDER], false, error) &&
           tables_open(database, DATABASE_WRITE, error);
}

/* Commits the change, wakes the player's visits so that they reload the account, and prints what
 * was done. */
static bool commit_change(Database *database, const ArcadePlayer *player, const char *what)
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
    const ArcadePlayer player =
        players_with_name(&database, arguments->words[ARCADE_WORD_FIRST_OPERAND]);
    players_rename(&database, player.id, arguments->words[ARCADE_WORD_SECOND_OPERAND]);
    char what[ERROR_SIZE];
    utf8_format(what, sizeof what, "is now %s", arguments->words[ARCADE_WORD_SECOND_OPERAND]);
    return commit_change(&database, &player, what);
}

static bool ban_or_unban(const Arguments *arguments, Error *error)
{
    const bool banned = strcmp(arguments->words[ARCADE_WORD_ACTION], "ban") == 0;
    Database database;
    open_to_change(&database, arguments, error);
    const ArcadePlayer player =
        players_with_name(&database, arguments->words[ARCADE_WORD_FIRST_OPERAND]);
    players_set_banned(&database, player.id, banned);
    return commit_change(&database, &player, banned ? "is banned" : "may play again");
}

static bool remove_player(const Arguments *arguments, Error *error)
{
    Database database;
    open_to_change(&database, arguments, error);
    const ArcadePlayer player =
        players_with_name(&database, arguments->words[ARCADE_WORD_FIRST_OPERAND]);
    players_remove(&database, player.id);
    return commit_change(&database, &player, "has been removed") &&
           tree_remove(players_paths(player.id, &LIMITS_DEFAULT).state, error);
}

static bool remove_entry(const Arguments *arguments, Error *error)
{
    Database database;
    uint64_t entry = 0;
    if (!number_parse_whole(arguments->words[ARCADE_WORD_FIRST_OPERAND], &entry) ||
        entry > INT64_MAX)
        return error_usage(error, "`%.40s` is not an entry's number; `boards` lists them",
                           arguments->words[ARCADE_WORD_FIRST_OPERAND]);
    open_to_change(&database, arguments, error);
    boards_remove_entry(&database, (int64_t)entry);
    return database_close(&database) && puts("the entry has been removed") >= 0;
}

/* Unlike the other actions, this keeps root's rights, so that root can put the copy anywhere. */
static bool back_up(const Arguments *arguments, Error *error)
{
    char path[FILE_PATH_SIZE];
    if (!file_from_root(arguments->words[ARCADE_WORD_FIRST_OPERAND], path, error))
        return false;
    if (file_exists(path))
        return error_set(error, "%s: it exists already; expected the name of a new folder", path);
    if (!folder_enter(arguments->words[ARCADE_WORD_FOLDER], error))
        return false;
    if (!file_exists(TABLES_FILE))
        return error_set(error, "%s: no arcade is there; expected " TABLES_FILE,
                         arguments->words[ARCADE_WORD_FOLDER]);
    return storage_make_backup(path, error);
}

const ArcadeAction ARCADE_ACTIONS[MAX_ARCADE_ACTIONS] = {
    {"setup", "[ACCOUNT]", 0, 1, "print the account and sshd_config lines", print_setup},
    {"limits", "", 0, 0, "print the limits that are in force", print_limits},
    {"players", "", 0, 0, "list the players, and who is on", print_players},
    {"boards", "[NAME]", 0, 1, "list the entries, or one player's", print_boards},
    {"rename", "NAME NEW", 2, 2, "give a player another name", rename_player},
    {"ban", "NAME", 1, 1, "shut out a player's keys, and hide their entries", ban_or_unban},
    {"unban", "NAME", 1, 1, "let a banned player in again", ban_or_unban},
    {"remove", "NAME", 1, 1, "delete a player, with their files and entries", remove_player},
    {"remove-entry", "NUMBER", 1, 1, "take one entry off its board", remove_entry},
    {"backup", "FOLDER", 1, 1, "copy the arcade to a new folder, while people play", back_up},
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
    if (arguments->text[OPTION_JSON])
        return error_usage(error, "--json goes with no action: `spaceballs arcade DIR --json`");
    return action->run(arguments, error);
}

bool arcade_command(const Arguments *arguments, Error *error)
{
    const bool has_action = arguments->word_count > ARCADE_WORD_ACTION;
    if (!database_available(error))
        return false;
    if (!arguments->words[ARCADE_WORD_FOLDER][0])
        return error_usage(error, "DIR is empty; expected the arcade's folder");
    if (arguments->text[OPTION_GUESTS] &&
        !(has_action && strcmp(arguments->words[ARCADE_WORD_ACTION], "setup") == 0))
        return error_usage(error, "--guests goes with `setup`");
    if (has_action)
        return run_action(arguments, error);
    if (arguments->text[OPTION_JSON])
        return print_json(arguments, error);
    return interactive_command(arguments, error);
}
