#include "cli/arcade_reports.h"

#include "arcade/storage.h"
#include "arcade/tables.h"
#include "arcade/visit.h"
#include "cli/headless.h"
#include "engine/body.h"
#include "games/mission.h"
#include "os/clock.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdlib.h>

enum { ENTRIES_SHOWN = 100, TIME_SIZE = 32 };

typedef struct {
    Database database;
    Buffer text;
    const char *joint; /* before the next item of a JSON array */
    Entry entries[ENTRIES_SHOWN];
    BoardList boards;
    Visitors visitors;
} Printout;

static bool print(const Arguments *arguments, bool may_be_missing,
                  void (*write)(Printout *printout, const Arguments *arguments), Error *error)
{
    const char *folder = arguments->words[0];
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

static void open_array(Printout *printout, const char *before)
{
    buffer_printf(&printout->text, "%s[", before);
    printout->joint = "";
}

static void open_object(Printout *printout, const char *name)
{
    buffer_printf(&printout->text, "%s{\"name\":", printout->joint);
    buffer_json(&printout->text, name);
    printout->joint = ",";
}

static void put_player_json(void *context, const ArcadePlayer *player)
{
    Printout *printout = context;
    open_object(printout, player->name);
    buffer_printf(&printout->text,
                  ",\"keys\":%d,\"joined\":%" PRId64 ",\"seen\":%" PRId64 ",\"bytes\":%" PRId64
                  ",\"banned\":%s,\"rating\":",
                  player->key_count, player->joined, player->seen,
                  player->bytes + player->entry_bytes, player->banned ? "true" : "false");
    buffer_printf(&printout->text, player->rating ? "%d}" : "null}", player->rating);
}

static void put_entry_json(Printout *printout, const Board *board, const Entry *entry)
{
    Buffer *text = &printout->text;
    open_object(printout, entry->name);
    buffer_printf(text, ",\"rank\":%d,\"entry\":%" PRId64 ",\"at\":%" PRId64 ",\"seconds\":%.2f",
                  entry->rank, entry->id, entry->at, entry->ticks * TICK_SECONDS);
    if (board->kind == BOARD_MISSION)
        buffer_printf(text, ",\"stars\":%d", stars_count((StarSet)entry->score));
    else if (board->kind != BOARD_DAILY)
        buffer_printf(text, ",\"score\":%d", entry->score);
    buffer_put(text, "}");
}

static void put_board_json(Printout *printout, const Board *board)
{
    const int count =
        boards_read_top(&printout->database, board->id, printout->entries, ENTRIES_SHOWN);
    open_object(printout, board->name);
    buffer_printf(&printout->text, ",\"kind\":\"%s\",\"game\":\"%s\",\"count\":%d",
                  BOARD_KIND_NAMES[board->kind], board->game->name,
                  boards_count_entries(&printout->database, board->id));
    open_array(printout, ",\"entries\":");
    for (int i = 0; i < count; i++)
        put_entry_json(printout, board, &printout->entries[i]);
    buffer_put(&printout->text, "]}");
}

static void write_json(Printout *printout, const Arguments *arguments)
{
    const Visitors *visitors = &printout->visitors;
    (void)arguments;
    open_array(printout, "{\"players\":");
    players_list(&printout->database, put_player_json, printout);
    open_array(printout, "],\"online\":");
    for (const Visitor *each = visitors->items; each < visitors->items + visitors->count; each++) {
        open_object(printout, each->name);
        buffer_printf(&printout->text, ",\"guest\":%s,\"doing\":", each->player ? "false" : "true");
        buffer_json(&printout->text, each->doing);
        buffer_put(&printout->text, "}");
    }
    open_array(printout, "],\"boards\":");
    boards_list(&printout->database, &printout->boards);
    for (int i = 0; i < printout->boards.count; i++)
        put_board_json(printout, &printout->boards.items[i]);
    buffer_printf(&printout->text, "],\"bytes\":%" PRId64 "}\n",
                  storage_total(&printout->database));
}

bool arcade_reports_json(const Arguments *arguments, Error *error)
{
    return print(arguments, true, write_json, error);
}

bool arcade_reports_limits(const Arguments *arguments, Error *error)
{
    Buffer text = {0};
    Limits limits;
    if (!visit_enter_folder(arguments->words[0], false, error) || !limits_load(&limits, error))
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

bool arcade_reports_players(const Arguments *arguments, Error *error)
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
        arguments->word_count > 2 ? players_with_name(database, arguments->words[2]).id : 0;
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

bool arcade_reports_boards(const Arguments *arguments, Error *error)
{
    return print(arguments, false, write_boards, error);
}
