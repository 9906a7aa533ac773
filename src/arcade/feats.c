#include "arcade/feats.h"

#include "arcade/tables.h"
#include "text/utf8.h"

enum { KEPT = 100, LAST_NOTABLE_RANK = 3 };

static void add(Database *database, const char *text, int64_t player, int64_t loser, int64_t entry)
{
    database_run(database, SQL("INSERT INTO feats (at, text, player, loser, entry)"
                               " VALUES (?, ?, ?, nullif(?, 0), nullif(?, 0))",
                               {tables_now(), sql_text(text), sql_number(player), sql_number(loser),
                                sql_number(entry)}));
    database_run(database,
                 SQL("DELETE FROM feats WHERE id <= last_insert_rowid() - ?", {sql_number(KEPT)}));
}

void feats_add_entry(Database *database, const Board *board, const Entry *entry)
{
    char place[BOARD_TEXT_SIZE];
    char title[BOARD_TEXT_SIZE];
    char text[FEAT_TEXT_SIZE];
    if (entry->rank > LAST_NOTABLE_RANK || (board->kind == BOARD_SCORE && entry->score <= 0))
        return;
    board_place(entry->rank, place);
    if (board->kind == BOARD_MISSION)
        board_label(board, title);
    else
        board_title(board, title);
    utf8_format(text, sizeof text, "%s in %s", place,
                board->kind == BOARD_DAILY ? "the daily" : title);
    add(database, text, entry->player, 0, entry->id);
}

void feats_add_win(Database *database, int64_t winner, int64_t loser)
{
    add(database, "beat ", winner, loser, 0);
}

void feats_read(Database *database, FeatList *feats)
{
    Rows rows = database_select(
        database, SQL("SELECT doer.name, text || coalesce(other.name, ''), at FROM feats"
                      " CROSS JOIN players AS doer ON doer.id = player"
                      " LEFT JOIN players AS other ON other.id = loser"
                      " WHERE NOT doer.banned AND other.banned IS NOT 1"
                      " ORDER BY feats.id DESC LIMIT ?",
                      {sql_number(FEATS_SHOWN)}));
    for (feats->count = 0; rows_next(&rows); feats->count++) {
        Feat *feat = &feats->items[feats->count];
        utf8_format(feat->name, sizeof feat->name, "%s", rows_text(&rows, 0));
        utf8_format(feat->text, sizeof feat->text, "%s", rows_text(&rows, 1));
        feat->at = rows_number(&rows, 2);
    }
}
