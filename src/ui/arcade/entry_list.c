#include "ui/arcade/entry_list.h"

#include "arcade/tables.h"
#include "games/assets.h"
#include "os/date.h"
#include "text/utf8.h"
#include "ui/arcade/arcade_game.h"
#include "ui/arcade/news.h"
#include "ui/arcade/podium.h"
#include "ui/game/local_game.h"
#include "ui/game/replay_viewer.h"

enum { SHOWN = 100, LABEL_COLUMNS = 36 };

_Static_assert(2 * (SHOWN + 1) <= LIST_CAPACITY, "an entry takes two rows");

typedef enum { ITEM_WATCH, ITEM_RACE } Item; /* the index is that of the entry */

typedef struct {
    List list;
    Board board;
    char title[BOARD_TEXT_SIZE];
    Entry entries[SHOWN + 1]; /* and the player's own, if it is further down */
    int count;
    bool shown;
    int mission; /* for the screen of a mission's race */
} EntryList;

void entry_list_format(const Board *board, const Entry *entry, int width, char out[LIST_TEXT_SIZE])
{
    char result[BOARD_TEXT_SIZE];
    board_format_result(board, entry, result);
    utf8_format(out, LIST_TEXT_SIZE, "%3d %s", entry->rank, entry->name);
    utf8_append(out, LIST_TEXT_SIZE, "%*s%s",
                int_max(1, width - utf8_length(out) - utf8_length(result)), "", result);
}

static void add_entry(EntryList *screen, int index, bool own, int width)
{
    const Entry *entry = &screen->entries[index];
    Row *row = list_add(&screen->list, ITEM_WATCH, index, "", "watch the replay");
    entry_list_format(&screen->board, entry, width, row->label);
    if (own)
        utf8_format(row->value, sizeof row->value, "you");
    else
        news_age(entry->at, row->value, sizeof row->value);
    row->notable = own;
    row->heading = index == SHOWN ? "" : NULL;
    list_add(&screen->list, ITEM_RACE, index, "  race this ghost",
             "play the very same game, with its flight beside yours")
        ->minor = true;
}

static void fill(EntryList *screen, App *app)
{
    const int64_t player = app->arcade->visit.player.id;
    Database database;
    Error error;
    tables_open(&database, DATABASE_QUICK_READ, &error);
    screen->count = boards_read_top(&database, screen->board.id, screen->entries, SHOWN);
    const Entry own = boards_entry_of(&database, screen->board.id, player);
    if (!database_close(&database))
        app_notify(app, "%s", error.message);
    if (own.rank > SHOWN)
        screen->entries[screen->count++] = own;
    screen->list.count = 0;
    screen->list.folds = true;
    for (int i = 0; i < screen->count; i++)
        add_entry(screen, i, screen->entries[i].player == player,
                  int_min(LABEL_COLUMNS, app->width - 16));
}

/* `start` is the ghost's own start. A mission or a daily makes the same start for itself. */
static Screen open_race(EntryList *screen, App *app, Session *start, Error *error)
{
    const Board *board = &screen->board;
    int date = 0;
    if (board->kind == BOARD_DAILY && date_parse(board->name, &date))
        return daily_screen(app, date, error);
    /* A rated round may be from the middle of a series, so its race counts for nothing. */
    if (board->kind != BOARD_MISSION)
        return local_game_screen(
            app, start, (AutosaveOptions){.replay_only = board->kind == BOARD_RATING}, error);
    screen->mission = assets_find(MISSION_FOLDER, board->name);
    if (screen->mission >= 0)
        return mission_screen(app, &screen->mission, error);
    error_set(error, "this version of the game does not have that mission");
    return (Screen){0};
}

static Transition choose(EntryList *screen, App *app, const Row *row)
{
    const Entry *entry = &screen->entries[row->index];
    Session start = {0};
    Buffer text = {0};
    Screen next = {0};
    Database database;
    Error error;
    tables_open(&database, DATABASE_QUICK_READ, &error);
    boards_read_replay(&database, entry->id, &text);
    if (!database_close(&database))
        screen->shown = false;
    else if (row->kind == ITEM_WATCH)
        next = replay_viewer_text_screen(app, &text, entry->seat, entry->name, &error);
    else if (arcade_game_prepare_race(app, &screen->board, entry, file_source("the ghost", &text),
                                      &start, &error))
        next = open_race(screen, app, &start, &error);
    if (!next.self)
        ghost_free(&app->arcade->race.ghost);
    session_close(&start);
    buffer_free(&text);
    return go_into_or_notify(app, next, &error);
}

static Transition handle(void *self, App *app, const Event *event)
{
    EntryList *screen = self;
    const ListResult result = list_event(&screen->list, app, event);
    if (result == LIST_CHOSEN)
        return choose(screen, app, &screen->list.rows[screen->list.selected]);
    return list_transition(result);
}

static Transition advance(void *self, App *app, bool on_top)
{
    EntryList *screen = self;
    if (on_top && !screen->shown)
        fill(screen, app);
    screen->shown = on_top;
    return go(GO_NOWHERE);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    EntryList *screen = self;
    const bool races = screen->list.rows[screen->list.selected].kind == ITEM_RACE;
    const int top = podium_rows(canvas->width, canvas->height, screen->count);
    list_draw_page(&screen->list, app, canvas,
                   (ListPage){screen->title, races ? "race" : "watch", .top_rows = top});
    const Rect rows = screen->list.area;
    podium_draw(canvas, (Rect){rows.x, rows.y - top, rows.width, top}, screen->entries,
                screen->count);
}

static const ScreenType ENTRY_LIST = {handle, draw, advance};

Screen entry_list_screen(const Board *board, Error *error)
{
    const Screen screen = screen_new(&ENTRY_LIST, sizeof(EntryList), error);
    EntryList *self = screen.self;
    if (self) {
        self->board = *board;
        board_title(board, self->title);
    }
    return screen;
}
