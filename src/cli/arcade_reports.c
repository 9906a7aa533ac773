#include "cli/arcade_reports.h"

#include "arcade/admission.h"
#include "arcade/folder.h"
#include "arcade/levels.h"
#include "arcade/storage.h"
#include "arcade/tables.h"
#include "cli/headless.h"
#include "engine/body.h"
#include "games/mission.h"
#include "os/clock.h"
#include "text/json.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_ENTRIES_SHOWN = 100, TIME_SIZE = 32, LEVELS_AT_ONCE = 100 };

/* What a report for the operator is made from, and its text. It is too large for the stack. */
typedef struct {
    Database database;
    Buffer text;
    Buffer bans;
    Entry entries[MAX_ENTRIES_SHOWN];
    PublishedLevel levels[LEVELS_AT_ONCE];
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
    if (!missing && !arcade_folder_enter(folder, ENTER_TO_OPERATE, error))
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
    admission_list_bans(&printout->database, &printout->bans);
    write(printout, arguments);
    const bool read = database_close(&printout->database);
    arcade_folder_release(); /* a pager may take its time, and must not hold up a restore */
    const bool printed = read && headless_print(&printout->text, error);
    buffer_free(&printout->text);
    buffer_free(&printout->bans);
    free(printout);
    return printed;
}

/* Calls `put` for each level of that maker, or of everybody for 0. The newest is first. */
static void put_levels(Printout *printout, int64_t maker,
                       void (*put)(Printout *printout, const PublishedLevel *level))
{
    LevelQuery query = {.with_hidden = true, .maker = maker};
    for (int count = LEVELS_AT_ONCE; count == LEVELS_AT_ONCE; query.skipped += count) {
        count = levels_list(&printout->database, query, printout->levels, LEVELS_AT_ONCE);
        for (int i = 0; i < count; i++)
            put(printout, &printout->levels[i]);
    }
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
    if (visitor->address[0])
        json_string(out, "address", visitor->address);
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
    else if (board->kind != BOARD_DAILY || entry->score > 0)
        json_int(out, "score", entry->score);
    json_end_object(out);
}

/* Writes the members of an object that has been begun. */
static void put_board_json(Printout *printout, const Board *board)
{
    Buffer *out = &printout->text;
    const int count =
        boards_read_top(&printout->database, board->id, printout->entries, MAX_ENTRIES_SHOWN);
    json_string(out, "name", board->name);
    json_string(out, "kind", BOARD_KIND_NAMES[board->kind]);
    json_string(out, "game", board->game->name);
    json_int(out, "revision", board->revision);
    json_int(out, "count", boards_count_entries(&printout->database, board->id));
    json_begin_array(out, "entries");
    for (int i = 0; i < count; i++)
        put_entry_json(board, &printout->entries[i], out);
    json_end_array(out);
}

static void put_level_json(Printout *printout, const PublishedLevel *level)
{
    Buffer *out = &printout->text;
    json_begin_object(out, NULL);
    json_int(out, "level", level->id);
    json_string(out, "maker", level->maker);
    json_int(out, "par", level->par);
    json_bool(out, "hidden", level->hidden);
    json_int(out, "at", level->at);
    put_board_json(printout, &level->board);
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
    for (int i = 0; i < printout->boards.count; i++) {
        json_begin_object(out, NULL);
        put_board_json(printout, &printout->boards.items[i]);
        json_end_object(out);
    }
    json_end_array(out);
    json_begin_array(out, "levels");
    put_levels(printout, 0, put_level_json);
    json_end_array(out);
    json_int(out, "bytes", storage_total(&printout->database));
    json_begin_array(out, "banned_addresses");
    for (const char *ban = NULL; (ban = buffer_next_text(&printout->bans, ban));)
        json_string(out, NULL, ban);
    json_end_array(out);
    json_end_object(out);
    json_end_document(out);
}

bool arcade_print_json(const Arguments *arguments, Error *error)
{
    return print_report(arguments, true, write_json, error);
}

bool arcade_print_limits(const Arguments *arguments, Error *error)
{
    Buffer text = {0};
    Limits limits;
    if (!arcade_folder_enter(arguments->words[ARCADE_WORD_FOLDER], ENTER_TO_OPERATE, error))
        return false;
    limits_load(&limits, error); /* a mistake is reported after every action */
    limits_write(&limits, &text);
    return headless_print(&text, error);
}

static void put_player(void *context, const ArcadePlayer *player)
{
    Printout *printout = context;
    const char *invited = player->key_count == 0 ? "  invited" : "";
    char seen[TIME_SIZE];
    char rating[TIME_SIZE];
    clock_format(seen, sizeof seen, "%Y-%m-%d %H:%M", (double)player->seen);
    utf8_format(rating, sizeof rating, player->rating ? "%d" : "-", player->rating);
    buffer_printf(&printout->text, "%-12s %6" PRId64 " %4d %6s %8.1f  %s%s\n", player->name,
                  player->id, player->key_count, rating,
                  (double)(player->bytes + player->entry_bytes) / LIMITS_MEGABYTE, seen,
                  player->banned ? "  banned" : invited);
}

static void write_players(Printout *printout, const Arguments *arguments)
{
    const Visitors *visitors = &printout->visitors;
    (void)arguments;
    buffer_put(&printout->text, "name         folder keys rating       MB  last seen\n");
    players_list(&printout->database, put_player, printout);
    for (const char *ban = NULL; (ban = buffer_next_text(&printout->bans, ban));)
        buffer_printf(&printout->text, "%s  banned\n", ban);
    buffer_printf(&printout->text, "\n%.1f MB in all; %d on now\n",
                  (double)storage_total(&printout->database) / LIMITS_MEGABYTE, visitors->count);
    for (const Visitor *each = visitors->items; each < visitors->items + visitors->count; each++)
        buffer_printf(&printout->text, "%-12s %-24s %s\n", each->name, each->doing, each->address);
}

bool arcade_print_players(const Arguments *arguments, Error *error)
{
    return print_report(arguments, false, write_players, error);
}

static void put_entry(void *context, const Board *board, const Entry *entry)
{
    Printout *printout = context;
    char title[BOARD_TEXT_SIZE];
    char result[BOARD_TEXT_SIZE];
    board_title(board, title);
    board_format_result(board, entry, result);
    buffer_printf(&printout->text, "%7" PRId64 "  %-32s %4d  %-12s  %s\n", entry->id, title,
                  entry->rank, entry->name, result);
}

static void put_leaders(Printout *printout, const Board *board)
{
    const int count =
        boards_read_top(&printout->database, board->id, printout->entries, MAX_ENTRIES_SHOWN);
    for (int i = 0; i < count; i++)
        put_entry(printout, board, &printout->entries[i]);
}

static void put_leaders_of_level(Printout *printout, const PublishedLevel *level)
{
    put_leaders(printout, &level->board);
}

/* Returns the player whom the operand names, or 0 if there is no operand. */
static int64_t named_player(Printout *printout, const Arguments *arguments)
{
    return arguments->word_count > ARCADE_WORD_FIRST_OPERAND
               ? players_with_name(&printout->database, arguments->words[ARCADE_WORD_FIRST_OPERAND])
                     .id
               : 0;
}

static void write_boards(Printout *printout, const Arguments *arguments)
{
    const int64_t player = named_player(printout, arguments);
    buffer_printf(&printout->text, "%7s  %-32s %4s  %-12s  %s\n", "entry", "board", "rank", "name",
                  "result");
    if (player) {
        boards_list_entries_of(&printout->database, player, put_entry, printout);
        return;
    }
    boards_list(&printout->database, &printout->boards);
    for (int i = 0; i < printout->boards.count; i++)
        put_leaders(printout, &printout->boards.items[i]);
    put_levels(printout, 0, put_leaders_of_level);
}

bool arcade_print_boards(const Arguments *arguments, Error *error)
{
    return print_report(arguments, false, write_boards, error);
}

static void put_level(Printout *printout, const PublishedLevel *level)
{
    char published[TIME_SIZE];
    char name[2 * LEVELS_NAME_SIZE] = "";
    clock_format(published, sizeof published, "%Y-%m-%d %H:%M", (double)level->at);
    utf8_append_column(name, sizeof name, level->name, LEVELS_NAME_SIZE - 1);
    buffer_printf(&printout->text, "%6" PRId64 "  %s  %-12s %3d %7d  %s%s\n", level->id, name,
                  level->maker, level->par,
                  boards_count_entries(&printout->database, level->board.id), published,
                  level->hidden ? "  hidden" : "");
}

static void write_levels(Printout *printout, const Arguments *arguments)
{
    buffer_put(&printout->text,
               " level  name                      maker        par entries  published\n");
    put_levels(printout, named_player(printout, arguments), put_level);
}

bool arcade_print_levels(const Arguments *arguments, Error *error)
{
    return print_report(arguments, false, write_levels, error);
}
