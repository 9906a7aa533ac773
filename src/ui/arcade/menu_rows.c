#include "ui/arcade/menu_rows.h"

#include "text/utf8.h"
#include "ui/arcade/account.h"
#include "ui/arcade/arcade.h"
#include "ui/arcade/board_list.h"
#include "ui/arcade/meeting.h"
#include "ui/arcade/published.h"

typedef enum { ROW_MELEE, ROW_VISITORS, ROW_BOARDS, ROW_LEVELS, ROW_ACCOUNT } RowIndex;

void menu_rows_add_multiplayer(List *list, const App *app, int kind)
{
    const Visit *visit = &app->arcade->visit;
    const Visitors *visitors = &visit->visitors;
    const int others = visitors->count - 1;
    int in_melee = 0;
    for (int i = 0; i < visitors->count; i++)
        in_melee += visitors->items[i].activity == ACTIVITY_MELEE &&
                    !visitor_is_of_earlier_release(&visitors->items[i]);
    Row *row = list_add(list, kind, ROW_MELEE, "Public melee",
                        "drop in at any time; pilots make way for people");
    row->heading = "";
    row->notable = in_melee > 0;
    if (row->notable)
        utf8_format(row->value, sizeof row->value, "%d playing", in_melee);
    else
        utf8_format(row->value, sizeof row->value, "open to all");
    row = list_add(list, kind, ROW_VISITORS, "Who is on", "watch a game, or challenge somebody");
    row->notable = others > 0;
    if (row->notable)
        utf8_format(row->value, sizeof row->value, "%d other%s", others, plural(others));
    else
        utf8_format(row->value, sizeof row->value, "only you");
    row = list_add(list, kind, ROW_BOARDS, "Boards", "everybody's best games, to watch or to race");
    utf8_format(row->value, sizeof row->value, "high scores");
    if (visit->level_count == 0 && !limits_allow_publishing(&visit->limits))
        return;
    row = list_add(list, kind, ROW_LEVELS, "Published levels", "made here, and each with a board");
    utf8_format(row->value, sizeof row->value, "%d level%s", visit->level_count,
                plural(visit->level_count));
}

void menu_rows_add_account(List *list, const App *app, int kind)
{
    const ArcadePlayer *player = &app->arcade->visit.player;
    Row *row = list_add(list, kind, ROW_ACCOUNT, "Account",
                        player->id ? "your name and keys, and who may watch or challenge you"
                                   : "you are a guest, and nothing of yours is kept");
    utf8_format(row->value, sizeof row->value, "%s", player->name);
    if (player->rating)
        utf8_append(row->value, sizeof row->value, " %d", player->rating);
}

Transition menu_rows_choose(App *app, int index, const Setup *duel)
{
    Error error;
    switch ((RowIndex)index) {
    case ROW_MELEE:
        return meeting_melee(app);
    case ROW_VISITORS:
        return go_into(app, meeting_screen(duel, &error), &error);
    case ROW_BOARDS:
        return go_into(app, board_list_screen(NULL, &error), &error);
    case ROW_LEVELS:
        return go_into(app, published_screen(app, &error), &error);
    case ROW_ACCOUNT:
        return go_into(app, account_screen(&error), &error);
    }
    return go(GO_NOWHERE);
}
