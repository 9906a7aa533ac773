#include "cli/arcade.h"

#include "arcade/backup.h"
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

/* What an arcade's operator can have printed. None of it changes anything. */

enum { ENTRIES_SHOWN = 100, TIME_SIZE = 32 };

typedef struct {
    Database database;
    Buffer text;
    Entry entries[ENTRIES_SHOWN];
    BoardList boards;
    Visitors visitors;
} Printout;

static bool print(const Arguments *arguments, bool may_be_missing,
                  void (*write)(Printout *printout, const Arguments *arguments), Error *error)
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
        boards_read_top(&printout->database, board->id, printout->entries, ENTRIES_SHOWN);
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

/* A folder that does not exist is an arcade that nobody has visited. */
static bool arcade_reports_json(const Arguments *arguments, Error *error)
{
    return print(arguments, true, write_json, error);
}

static bool arcade_reports_limits(const Arguments *arguments, Error *error)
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

static bool arcade_reports_players(const Arguments *arguments, Error *error)
{
    return print(arguments, false, write_players, error);
}

static void put_entry(Printout *printout, const Board *board, const Entry *entry)
{
    char title[BOARD_TEXT_SIZE];
    char result[BOARD_TEXT_SIZE];
    board_title(board, title);
    board_result(board, entry, result);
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
                   : boards_read_top(database, board->id, printout->entries, ENTRIES_SHOWN);
        for (int entry = 0; entry < count; entry++)
            put_entry(printout, board, &printout->entries[entry]);
    }
}

static bool arcade_reports_boards(const Arguments *arguments, Error *error)
{
    return print(arguments, false, write_boards, error);
}

/* Prints, as a shell script for root, the account and the sshd_config lines of an arcade. */

enum { LONGEST_ACCOUNT = 32 };

/* Before OpenSSH 10, DisableForwarding misses X11 and the agent. A forced command may get no
 * locale. With PasswordAuthentication, an empty password would let `none` win, and no key would be
 * seen. */
static const char SETTINGS[] = "    ExposeAuthInfo yes\n"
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

static const char KEYS_ALONE[] = "    AuthenticationMethods publickey\n"
                                 "    KbdInteractiveAuthentication no\n";

static const char GUESTS_TOO[] = "    AuthenticationMethods publickey keyboard-interactive\n"
                                 "    KbdInteractiveAuthentication yes\n"
                                 "    PermitEmptyPasswords yes\n";

/* A word must mean the same to sshd and to two shells. */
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
    return (!name[length] && length <= LONGEST_ACCOUNT && name[0] >= 'a') ||
           error_usage(error,
                       "`%.60s` is not an account's name; expected small letters, digits, "
                       "- and _",
                       name);
}

static void put_line(Buffer *out, const char *before, const char *path, const char *after)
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
    put_line(out, "mkdir -m 700 ", folder, "\n");
    if (guests)
        buffer_put(out,
                   "# Guests need `UsePAM yes` and this empty password, with which anybody who "
                   "has a\n# login on this machine can probably `su` to the account.\n");
    buffer_printf(out,
                  "useradd --system --user-group --home-dir / --shell /bin/sh --password '%s' %s\n",
                  guests ? "" : "*", account);
    buffer_printf(out, "chown %s: ", account);
    put_line(out, "", folder, "\n");
    buffer_printf(out, "runuser -u %s -- ", account);
    put_line(out, "", program, " arcade ");
    put_line(out, "", folder, " limits\n\n");
    buffer_printf(out, "cat >/etc/ssh/sshd_config.d/spaceballs-%s.conf <<'END'\nMatch User %s\n",
                  account, account);
    put_line(out, "    ForceCommand ", program, " arcade ");
    put_line(out, "", folder, "\n");
    buffer_put(out, guests ? GUESTS_TOO : KEYS_ALONE);
    buffer_put(out, SETTINGS);
    buffer_put(out, "END\n\n# Then have sshd read them: sshd -t && systemctl reload ssh\n");
}

static bool arcade_setup_print(const Arguments *arguments, Error *error)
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
    const ArcadePlayer player =
        players_with_name(&database, arguments->words[ARCADE_WORD_FIRST_OPERAND]);
    players_rename(&database, player.id, arguments->words[ARCADE_WORD_SECOND_OPERAND]);
    char what[ERROR_SIZE];
    utf8_format(what, sizeof what, "is now %s", arguments->words[ARCADE_WORD_SECOND_OPERAND]);
    return finish(&database, &player, what);
}

static bool ban(const Arguments *arguments, Error *error)
{
    const bool banned = strcmp(arguments->words[ARCADE_WORD_ACTION], "ban") == 0;
    Database database;
    open_to_change(&database, arguments, error);
    const ArcadePlayer player =
        players_with_name(&database, arguments->words[ARCADE_WORD_FIRST_OPERAND]);
    players_set_banned(&database, player.id, banned);
    return finish(&database, &player, banned ? "is banned" : "may play again");
}

static bool remove_player(const Arguments *arguments, Error *error)
{
    Database database;
    open_to_change(&database, arguments, error);
    const ArcadePlayer player =
        players_with_name(&database, arguments->words[ARCADE_WORD_FIRST_OPERAND]);
    players_remove(&database, player.id);
    return finish(&database, &player, "has been removed") &&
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

/* Root stays root here, to write wherever it likes. */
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
    return backup_make(path, error);
}

const ArcadeAction ARCADE_ACTIONS[ARCADE_ACTIONS_MAX] = {
    {"setup", "[ACCOUNT]", 0, 1, "print the account and sshd_config lines", arcade_setup_print},
    {"limits", "", 0, 0, "print the limits that are in force", arcade_reports_limits},
    {"players", "", 0, 0, "list the players, and who is on", arcade_reports_players},
    {"boards", "[NAME]", 0, 1, "list the entries, or one player's", arcade_reports_boards},
    {"rename", "NAME NEW", 2, 2, "give a player another name", rename_player},
    {"ban", "NAME", 1, 1, "shut out a player's keys, and hide their entries", ban},
    {"unban", "NAME", 1, 1, "let a banned player in again", ban},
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
    const char *names[ARCADE_ACTIONS_MAX] = {0};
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
    const bool acts = arguments->word_count > ARCADE_WORD_ACTION;
    if (!database_available(error))
        return false;
    if (!arguments->words[ARCADE_WORD_FOLDER][0])
        return error_usage(error, "DIR is empty; expected the arcade's folder");
    if (arguments->text[OPTION_GUESTS] &&
        !(acts && strcmp(arguments->words[ARCADE_WORD_ACTION], "setup") == 0))
        return error_usage(error, "--guests goes with `setup`");
    if (acts)
        return run_action(arguments, error);
    if (arguments->text[OPTION_JSON])
        return arcade_reports_json(arguments, error);
    return interactive_arcade(arguments, error);
}
