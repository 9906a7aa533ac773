#include "arcade/boards.h"

#include "arcade/tables.h"
#include "engine/body.h"
#include "games/assets.h"
#include "games/mission.h"
#include "games/registry.h"
#include "games/voyage.h"
#include "os/date.h"
#include "store/scores.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

const char *const BOARD_KIND_NAMES[] = {"daily", "mission", "score", "rating", "level", NULL};

#define NOT_BANNED "player NOT IN (SELECT id FROM players WHERE banned)"
#define SELECT_ENTRIES                                                               \
    "SELECT entries.id, player, name, score, ticks, seat, at, standing FROM entries" \
    " JOIN players ON players.id = player WHERE NOT banned AND board = ? "

/* Returns false if the board is not that of a mission which this program has. */
static bool read_mission(const Board *board, Mission *mission)
{
    const Source *source = assets_at(MISSION_FOLDER, assets_find(MISSION_FOLDER, board->name));
    Error ignored;
    return board->kind == BOARD_MISSION && source && mission_read(mission, *source, &ignored);
}

bool board_find_daily(const Board *board, DailyId *id)
{
    char name[SCHEMA_TEXT_SIZE];
    if (board->kind != BOARD_DAILY || !daily_parse_name(board->name, id) || !date_exists(id->date))
        return false;
    daily_name(*id, name);
    return strcmp(name, board->name) == 0;
}

static int newest_revision(const Board *board)
{
    Mission mission;
    DailyId id;
    if (board_find_daily(board, &id))
        return DAILY_RULES[id.kind].revision;
    if (board->kind == BOARD_RATING)
        return 0;
    if (board->kind == BOARD_LEVEL)
        return game_revision(board->game, 0);
    if (read_mission(board, &mission))
        return mission_board_revision(&mission,
                                      game_revision(mission.setup.game, mission.setup.rule_set));
    return game_board_revision(board->game, board->name);
}

Board board_named(BoardKind kind, const Game *game, const char *name)
{
    Board board = {kind, game};
    utf8_format(board.name, sizeof board.name, "%s", name);
    board.revision = newest_revision(&board);
    return board;
}

Board board_of_daily(DailyId id)
{
    char name[SCHEMA_TEXT_SIZE];
    daily_name(id, name);
    return board_named(BOARD_DAILY, daily_game(id.kind), name);
}

bool board_is_of_voyages(const Board *board)
{
    char name[SCHEMA_TEXT_SIZE];
    if (board->kind != BOARD_SCORE || !board->game->voyage)
        return false;
    voyage_name_board(board->game, scores_board_day(board->name), name);
    return strcmp(name, board->name) == 0;
}

void board_label(const Board *board, char out[BOARD_TEXT_SIZE])
{
    Mission mission;
    DailyId id;
    if (board_find_daily(board, &id))
        daily_title(id, out);
    else if (read_mission(board, &mission))
        utf8_format(out, BOARD_TEXT_SIZE, "%s", mission.title);
    else
        utf8_format(out, BOARD_TEXT_SIZE, "%s",
                    board->kind == BOARD_RATING ? "rating" : board->name);
    if (board->revision != newest_revision(board))
        utf8_append(out, BOARD_TEXT_SIZE, " (rules %d)", board->revision);
}

void board_title(const Board *board, char out[BOARD_TEXT_SIZE])
{
    static const char *const kinds[] = {
        [BOARD_DAILY] = "Daily", [BOARD_MISSION] = "Mission", [BOARD_LEVEL] = "Level"};
    char label[BOARD_TEXT_SIZE];
    board_label(board, label);
    utf8_format(out, BOARD_TEXT_SIZE, "%s %s",
                kinds[board->kind] ? kinds[board->kind] : board->game->title, label);
}

void board_format_result(const Board *board, const Entry *entry, char out[BOARD_TEXT_SIZE])
{
    const double seconds = entry->ticks * TICK_SECONDS;
    DailyId id;
    if (board_find_daily(board, &id))
        daily_format_score(id.kind, daily_score(id.kind, entry->ticks, entry->score), out);
    else if (board->kind == BOARD_DAILY)
        utf8_format(out, BOARD_TEXT_SIZE, "%.2f s", seconds);
    else if (board->kind == BOARD_MISSION)
        utf8_format(out, BOARD_TEXT_SIZE, "%.2f s %s", seconds,
                    stars_text((StarSet)entry->score % (1U << MISSION_STARS)));
    else if (board->kind != BOARD_RATING)
        utf8_format(out, BOARD_TEXT_SIZE, "%d %s%s", entry->score, board->game->score_unit,
                    plural(entry->score));
    else
        utf8_format(out, BOARD_TEXT_SIZE, "%d", entry->score);
}

void board_format_rank(int rank, char out[BOARD_TEXT_SIZE])
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    const bool plain = rank % 10 >= COUNT_OF(endings) || rank / 10 % 10 == 1;
    utf8_format(out, BOARD_TEXT_SIZE, "%d%s", rank, endings[plain ? 0 : rank % 10]);
}

static int64_t run_with_board_key(Database *database, const Board *board, Statement statement)
{
    return database_run(
        database, (Statement){statement.sql,
                              {sql_text(BOARD_KIND_NAMES[board->kind]), sql_text(board->game->name),
                               sql_text(board->name), sql_number(board->revision)}});
}

int64_t boards_find(Database *database, const Board *board)
{
    return run_with_board_key(
        database, board,
        SQL("SELECT id FROM boards WHERE kind = ? AND game = ? AND name = ? AND revision = ?"));
}

int64_t boards_find_or_add(Database *database, const Board *board)
{
    run_with_board_key(
        database, board,
        SQL("INSERT OR IGNORE INTO boards (kind, game, name, revision) VALUES (?, ?, ?, ?)"));
    return boards_find(database, board);
}

static int place_in_data(const Board *board)
{
    if (board->kind == BOARD_DAILY)
        return 0;
    if (board->kind == BOARD_MISSION)
        return assets_find(MISSION_FOLDER, board->name);
    return board->game->maps ? assets_find(board->game->maps->folder, board->name) : 0;
}

static int compare_boards(const void *first, const void *second)
{
    const Board *a = first;
    const Board *b = second;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    if (a->kind == BOARD_SCORE && a->game != b->game)
        return strcmp(a->game->name, b->game->name);
    if (place_in_data(a) != place_in_data(b))
        return place_in_data(a) - place_in_data(b);
    if (strcmp(a->name, b->name) == 0)
        return b->revision - a->revision;
    const bool dated =
        a->kind == BOARD_DAILY || (scores_board_day(a->name) && scores_board_day(b->name));
    return dated ? strcmp(b->name, a->name) : strcmp(a->name, b->name);
}

#define SELECT_BOARDS "SELECT boards.id, kind, game, name, revision FROM boards "

/* Returns false for a board of a newer release. */
static bool read_board(const Rows *rows, Board *board)
{
    const int kind = choice_find(BOARD_KIND_NAMES, rows_text(rows, 1));
    const Game *game = registry_find(rows_text(rows, 2));
    if (kind < 0 || !game)
        return false;
    *board = (Board){(BoardKind)kind, game, .revision = (int)rows_number(rows, 4),
                     .id = rows_number(rows, 0)};
    utf8_format(board->name, sizeof board->name, "%s", rows_text(rows, 3));
    /* The second test reads a mission, which takes time. */
    return board->revision <= game->revision || board->revision <= newest_revision(board);
}

void boards_list(Database *database, BoardList *list)
{
    Rows rows = database_select(
        database,
        SQL(SELECT_BOARDS "WHERE kind != 'level' AND EXISTS"
                          " (SELECT 1 FROM entries WHERE board = boards.id AND " NOT_BANNED ")"
                          " ORDER BY id DESC"));
    list->count = 0;
    while (list->count < BOARDS_CAPACITY && rows_next(&rows))
        list->count += read_board(&rows, &list->items[list->count]);
    qsort(list->items, (size_t)list->count, sizeof *list->items, compare_boards);
}

/* Counts a board's entries up to and including that place in its order. Counting all and taking the
 * banned players' away reads little but one index, which makes it several times quicker. */
static int count_up_to(Database *database, int64_t board, int64_t standing, int64_t entry)
{
    return (int)database_run(
        database,
        SQL("SELECT (SELECT count(*) FROM entries WHERE board = ?1 AND standing < ?2)"
            " + (SELECT count(*) FROM entries WHERE board = ?1 AND standing = ?2 AND id <= ?3)"
            " - (SELECT count(*) FROM players CROSS JOIN entries ON player = players.id"
            "    WHERE banned AND board = ?1 AND (standing, entries.id) <= (?2, ?3))",
            {sql_number(board), sql_number(standing), sql_number(entry)}));
}

int boards_count_entries(Database *database, int64_t board)
{
    return count_up_to(database, board, INT64_MAX, INT64_MAX);
}

static Entry read_entry(const Rows *rows)
{
    Entry entry = {.id = rows_number(rows, 0),
                   .player = rows_number(rows, 1),
                   .score = (int)rows_number(rows, 3),
                   .ticks = (int)rows_number(rows, 4),
                   .seat = (int)rows_number(rows, 5),
                   .at = rows_number(rows, 6)};
    utf8_format(entry.name, sizeof entry.name, "%s", rows_text(rows, 2));
    return entry;
}

int boards_read_top(Database *database, int64_t board, Entry *entries, int max_count)
{
    Rows rows =
        database_select(database, SQL(SELECT_ENTRIES "ORDER BY standing, entries.id LIMIT ?",
                                      {sql_number(board), sql_number(max_count)}));
    int count = 0;
    for (; rows_next(&rows); count++) {
        entries[count] = read_entry(&rows);
        entries[count].rank = count + 1;
    }
    return count;
}

Entry boards_entry_of(Database *database, int64_t board, int64_t player)
{
    Rows rows = database_select(
        database, SQL(SELECT_ENTRIES "AND player = ?", {sql_number(board), sql_number(player)}));
    Entry entry = {0};
    while (rows_next(&rows)) {
        entry = read_entry(&rows);
        entry.rank = count_up_to(database, board, rows_number(&rows, 7), entry.id);
    }
    return entry;
}

void boards_list_entries_of(Database *database, int64_t player,
                            void (*visit)(void *context, const Board *board, const Entry *entry),
                            void *context)
{
    Rows rows =
        database_select(database, SQL(SELECT_BOARDS "JOIN entries ON board = boards.id"
                                                    " WHERE player = ? ORDER BY entries.id DESC",
                                      {sql_number(player)}));
    for (Board board; rows_next(&rows);) {
        const Entry entry = boards_entry_of(database, rows_number(&rows, 0), player);
        if (read_board(&rows, &board) && entry.id)
            visit(context, &board, &entry);
    }
}

void boards_read_replay(Database *database, int64_t entry, Buffer *text)
{
    Rows rows = database_select(
        database, SQL("SELECT text FROM replays WHERE entry = ?", {sql_number(entry)}));
    if (rows_next(&rows))
        buffer_put(text, rows_text(&rows, 0));
    else
        database_fail(database, "that entry has just been bettered or removed");
}

void boards_remove_entry(Database *database, int64_t entry)
{
    database_run(database, SQL("DELETE FROM entries WHERE id = ?", {sql_number(entry)}));
    if (database_run(database, SQL("SELECT changes()")) == 0)
        database_fail(database, "no entry has the number %ld", (long)entry);
}

enum { MAX_NEWS_ITEMS = 100, MAX_NEWS_RANK = 3 };

static void add_news(Database *database, const char *text, int64_t player, int64_t loser,
                     int64_t entry)
{
    database_run(database, SQL("INSERT INTO feats (at, text, player, loser, entry)"
                               " VALUES (?, ?, ?, nullif(?, 0), nullif(?, 0))",
                               {tables_now(), sql_text(text), sql_number(player), sql_number(loser),
                                sql_number(entry)}));
    database_run(database, SQL("DELETE FROM feats WHERE id <= last_insert_rowid() - ?",
                               {sql_number(MAX_NEWS_ITEMS)}));
}

void boards_announce_entry(Database *database, const Board *board, const Entry *entry)
{
    char place[BOARD_TEXT_SIZE];
    char title[BOARD_TEXT_SIZE];
    char text[NEWS_TEXT_SIZE];
    if (entry->rank > MAX_NEWS_RANK || board->kind == BOARD_LEVEL ||
        (board->kind == BOARD_SCORE && entry->score <= 0))
        return;
    board_format_rank(entry->rank, place);
    if (board->kind == BOARD_MISSION)
        board_label(board, title);
    else
        board_title(board, title);
    utf8_format(text, sizeof text, "%s in %s", place,
                board->kind == BOARD_DAILY ? "the daily" : title);
    add_news(database, text, entry->player, 0, entry->id);
}

void boards_announce_win(Database *database, int64_t winner, int64_t loser)
{
    add_news(database, "beat ", winner, loser, 0);
}

void boards_announce_level(Database *database, int64_t maker, const char *name)
{
    char text[NEWS_TEXT_SIZE];
    utf8_format(text, sizeof text, TABLES_LEVEL_NEWS "%s", name);
    add_news(database, text, maker, 0, 0);
}

void boards_read_news(Database *database, NewsList *news)
{
    Rows rows = database_select(
        database, SQL("SELECT doer.name, text || coalesce(other.name, ''), at FROM feats"
                      " CROSS JOIN players AS doer ON doer.id = player"
                      " LEFT JOIN players AS other ON other.id = loser"
                      " WHERE NOT doer.banned AND other.banned IS NOT 1"
                      " ORDER BY feats.id DESC LIMIT ?",
                      {sql_number(MAX_NEWS_SHOWN)}));
    for (news->count = 0; rows_next(&rows); news->count++) {
        NewsItem *item = &news->items[news->count];
        utf8_format(item->name, sizeof item->name, "%s", rows_text(&rows, 0));
        utf8_format(item->text, sizeof item->text, "%s", rows_text(&rows, 1));
        item->at = rows_number(&rows, 2);
    }
}
