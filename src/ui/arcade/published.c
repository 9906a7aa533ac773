#include "ui/arcade/published.h"

#include "arcade/tables.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"
#include "ui/arcade/board_list.h"
#include "ui/game/local_game.h"
#include "ui/screens/list.h"
#include "ui/screens/menu_view.h"
#include "ui/screens/page.h"
#include "ui/screens/sharing.h"

#include <ctype.h>
#include <inttypes.h>

enum { LIST_COLUMNS = 48, CHOICE_COLUMNS = 38, SIDE_COLUMNS = 44, TEXT_COLUMNS = 60 };

/* A level, with what its board says of it. */
typedef struct {
    PublishedLevel level;
    int players;
    Entry leader, own;
} Listed;

static void read_standing(Database *database, const App *app, Listed *listed)
{
    const int64_t board = listed->level.board.id;
    listed->players = boards_count_entries(database, board);
    listed->own = boards_entry_of(database, board, app->arcade->visit.player.id);
    listed->leader = (Entry){0};
    boards_read_top(database, board, &listed->leader, 1);
}

static void describe(const Listed *listed, char out[ERROR_SIZE])
{
    char result[BOARD_TEXT_SIZE];
    board_format_result(&listed->level.board, &listed->leader, result);
    utf8_format(out, ERROR_SIZE, "By %s. ", listed->level.maker);
    if (listed->leader.id)
        utf8_append(out, ERROR_SIZE, "%s leads, with %s.", listed->leader.name, result);
    else
        utf8_append(out, ERROR_SIZE, "Nobody is on its board yet.");
}

/* Appends the level's file to `text`. Fails if the level has gone since it was listed. */
static bool read_level(App *app, Listed *listed, Buffer *text, Error *error)
{
    Database database;
    tables_open(&database, DATABASE_QUICK_READ, error);
    const PublishedLevel level = levels_read(&database, listed->level.id, text);
    if (level.hidden)
        database_fail(&database, "that level is no longer published");
    if (!database.failed) {
        listed->level = level;
        read_standing(&database, app, listed);
    }
    return database_close(&database);
}

/* Shows no level if the text is empty. */
static void preview_level(MenuPreview *preview, App *app, const PublishedLevel *level,
                          const Buffer *text)
{
    const Source map = file_source(level->name, text);
    const Setup setup = {level->board.game, .map = &map,
                         .pilots = {settings_person(&app->settings)}};
    menu_preview_show(preview, &setup, level->name);
}

/* A question with two answers, under a paragraph. */

typedef struct Question Question;

struct Question {
    List list; /* a row's index says whether it is the answer yes */
    const char *title;
    char text[ERROR_SIZE];
    Transition (*agree)(Question *question, App *app);
    LevelCandidate candidate; /* the level to publish */
    int64_t level;            /* or the one to withdraw */
};

static Transition handle_question(void *self, App *app, const Event *event)
{
    Question *question = self;
    const List *list = &question->list;
    const ListResult result = list_event(&question->list, app, event);
    if (result != LIST_CHOSEN)
        return list_transition(result);
    return list->rows[list->selected].index ? question->agree(question, app) : go(GO_BACK);
}

static void draw_question(void *self, App *app, Canvas *canvas)
{
    Question *question = self;
    const Rect measure = {.width = int_min(TEXT_COLUMNS, canvas->width - 4) - 4, .height = 1};
    const int rows = canvas_paragraph(&(Canvas){0}, measure, pen(ROLE_PLAIN), question->text);
    list_draw_page(&question->list, app, canvas,
                   (ListPage){question->title, "choose", .width = TEXT_COLUMNS, .top_rows = rows});
    const Rect below = question->list.area;
    canvas_paragraph(canvas, (Rect){below.x + 2, below.y - rows - 1, measure.width, rows},
                     pen(ROLE_PLAIN), question->text);
}

static void close_question(void *self, App *app, bool last)
{
    (void)app, (void)last;
    document_free(&((Question *)self)->candidate.document);
}

static Screen question_screen(const char *title, const char *yes, const char *no, Error *error)
{
    static const ScreenType type = {handle_question, draw_question, .close = close_question};
    const Screen screen = screen_new(&type, sizeof(Question), error);
    Question *question = screen.self;
    if (question) {
        question->title = title;
        list_add(&question->list, 0, true, yes, NULL);
        list_add(&question->list, 0, false, no, NULL);
    }
    return screen;
}

/* The choices for one level. */

typedef enum { ITEM_PLAY, ITEM_BOARD, ITEM_CODE, ITEM_WITHDRAW } Item;

typedef struct {
    MenuPreview preview;
    List list;
    Listed listed;
    Document document;
    bool gone;
    char heading[ERROR_SIZE];
} LevelScreen;

static Transition withdraw(Question *question, App *app)
{
    Error error;
    if (visit_withdraw_level(&app->arcade->visit, question->level, &error))
        app_notify(app, "The level has been withdrawn.");
    else
        app_notify(app, "%s", error.message);
    return go(GO_BACK);
}

static Screen withdrawal_screen(const Listed *listed, Error *error)
{
    const Screen screen = question_screen("Withdraw a level", "Withdraw it", "Keep it", error);
    Question *question = screen.self;
    if (!question)
        return screen;
    question->agree = withdraw;
    question->level = listed->level.id;
    question->list.selected = 1;
    utf8_format(question->text, sizeof question->text,
                "Withdraw %s? Its board goes too, with everybody's results. Your own copy stays.",
                listed->level.name);
    return screen;
}

static void fill_level(void *self, App *app)
{
    LevelScreen *screen = self;
    const Listed *listed = &screen->listed;
    const PublishedLevel *level = &listed->level;
    List *list = &screen->list;
    char place[BOARD_TEXT_SIZE];
    Error error;
    buffer_clear(&screen->document.text);
    screen->gone = !read_level(app, &screen->listed, &screen->document.text, &error);
    utf8_format(screen->document.name, sizeof screen->document.name, "%s", level->name);
    utf8_format(screen->heading, sizeof screen->heading, "#%" PRId64 ", by %s", level->id,
                level->maker);
    preview_level(&screen->preview, app, level, &screen->document.text);
    list->count = 0;
    Row *row = list_add(list, ITEM_PLAY, 0, "Play",
                        app->arcade->visit.player.id ? "your best goes on its board"
                                                     : "a guest's result goes on no board");
    utf8_format(row->value, sizeof row->value, "par %d", level->par);
    row = list_add(list, ITEM_BOARD, 0, "Board", "watch any entry, or race its ghost");
    board_format_rank(listed->own.rank, place);
    row->notable = listed->own.id;
    if (row->notable)
        utf8_format(row->value, sizeof row->value, "%s of %d", place, listed->players);
    else
        utf8_format(row->value, sizeof row->value, "%d player%s", listed->players,
                    plural(listed->players));
    list_add(list, ITEM_CODE, 0, "Code", "a line of text, to keep it or to send it");
    if (level->player == app->arcade->visit.player.id)
        list_add(list, ITEM_WITHDRAW, 0, "Withdraw", "take it and its board out of the arcade");
}

static Screen open_item(LevelScreen *screen, App *app, Item item, Error *error)
{
    const PublishedLevel *level = &screen->listed.level;
    const Setup setup = {.pilots = {settings_person(&app->settings)}};
    Session session;
    switch (item) {
    case ITEM_PLAY:
        if (levels_start(&session, setup, level, &screen->document.text, error))
            return local_game_screen(app, &session, (AutosaveOptions){0}, error);
        break;
    case ITEM_BOARD:
        if (screen->listed.players > 0)
            return board_screen(&level->board, error);
        error_set(error, "Nobody is on its board yet. Finish it, and first place is yours.");
        break;
    case ITEM_CODE:
        return code_screen(app, &screen->document, error);
    case ITEM_WITHDRAW:
        return withdrawal_screen(&screen->listed, error);
    }
    return (Screen){0};
}

static Transition handle_level(void *self, App *app, const Event *event)
{
    LevelScreen *screen = self;
    List *list = &screen->list;
    const ListResult result = list_event(list, app, event);
    Error error;
    if (result != LIST_CHOSEN)
        return list_transition(result);
    return go_into_or_notify(
        app, open_item(screen, app, (Item)list->rows[list->selected].kind, &error), &error);
}

static Transition leave_if_gone(void *self, App *app, bool on_top)
{
    if (!on_top || !((LevelScreen *)self)->gone)
        return go(GO_NOWHERE);
    if (!app->notice[0])
        app_notify(app, "That level is no longer published.");
    return go(GO_BACK);
}

static void draw_level(void *self, App *app, Canvas *canvas)
{
    LevelScreen *screen = self;
    const ListPage page = {screen->listed.level.name,
                           "choose",
                           screen->heading,
                           CHOICE_COLUMNS,
                           SIDE_COLUMNS,
                           .top_rows = 1};
    const Rect side = list_draw_page(&screen->list, app, canvas, page);
    if (side.width > 0)
        menu_preview_draw(&screen->preview, app, canvas, side);
}

static void close_level(void *self, App *app, bool last)
{
    menu_preview_close(self, app, last);
    document_free(&((LevelScreen *)self)->document);
}

static Screen level_screen(const PublishedLevel *level, Error *error)
{
    static const ScreenType type = {handle_level, draw_level, leave_if_gone, .close = close_level,
                                    .refresh = fill_level};
    const Screen screen = screen_new(&type, sizeof(LevelScreen), error);
    if (screen.self)
        ((LevelScreen *)screen.self)->listed.level = *level;
    return screen;
}

/* Publishing. */

static Screen refusal_page(Error *error)
{
    Buffer text = {0};
    error->message[0] = (char)toupper((unsigned char)error->message[0]);
    buffer_printf(&text, "=It cannot be published.\n\n%s.\n", error->message);
    return page_screen("Publish a level", TEXT_COLUMNS, &text, error);
}

static Transition publish(Question *question, App *app)
{
    PublishedLevel level;
    Error error;
    const bool done =
        visit_publish_level(&app->arcade->visit, &question->candidate, &level, &error);
    if (done)
        app_notify(app, "Published, as %s.", level.name);
    const Screen next = done ? level_screen(&level, &error) : refusal_page(&error);
    return next.self ? (Transition){GO_INSTEAD, next} : go_into(app, next, &error);
}

Transition published_offer(App *app, const Document *level)
{
    const Visit *visit = &app->arcade->visit;
    Error error;
    const Screen screen = question_screen("Publish a level", "Publish it", "Not now", &error);
    Question *question = screen.self;
    if (!question)
        return go_into(app, screen, &error);
    if (!visit->player.id)
        error_set(&error, "you are a guest; Account, in the menu, says how to get an account");
    if (!visit->player.id || !levels_examine(&question->candidate, level, &visit->limits, &error)) {
        screen_close(screen, app, false);
        return go_into(app, refusal_page(&error), &error);
    }
    question->agree = publish;
    utf8_format(question->text, sizeof question->text,
                "Publish %s, with par %d? Everybody here can then play it and copy it, without "
                "its comments. You can withdraw it, but not change it.",
                question->candidate.document.name, question->candidate.par);
    return (Transition){GO_INTO, screen};
}

/* The list. */

enum { PAGE_LEVELS = 50, MAKER_COLUMNS = PLAYER_NAME_LENGTH + 1, FIGURE_COLUMNS = 22 };

typedef enum { TAB_NEWEST, TAB_MOST_PLAYED, TAB_OWN } Tab;

/* A level's row has its index in `listed`. A row that turns the page has -1 or 1. */
typedef enum { ROW_LEVEL, ROW_PAGE } RowKind;

typedef struct {
    MenuPreview preview;
    List list;
    Tabs tabs;
    int page;
    Listed listed[PAGE_LEVELS];
    char about[ERROR_SIZE];
} LevelList;

static Listed *selected_level(LevelList *screen)
{
    const Row *row = &screen->list.rows[screen->list.selected];
    return screen->list.count > 0 && row->kind == ROW_LEVEL ? &screen->listed[row->index] : NULL;
}

static void show_selected(LevelList *screen, App *app)
{
    Listed *listed = selected_level(screen);
    Buffer text = {0};
    Error ignored; /* opening the level says that it has gone */
    if (!listed)
        return;
    if (!read_level(app, listed, &text, &ignored))
        buffer_clear(&text);
    describe(listed, screen->about);
    preview_level(&screen->preview, app, &listed->level, &text);
    buffer_free(&text);
}

static int read_page(LevelList *screen, App *app, PublishedLevel levels[PAGE_LEVELS + 1])
{
    const Tab tab = (Tab)screen->tabs.selected;
    const LevelQuery query = {.most_played_first = tab == TAB_MOST_PLAYED,
                              .maker = tab == TAB_OWN ? app->arcade->visit.player.id : 0,
                              .skipped = screen->page * PAGE_LEVELS};
    Database database;
    Error error;
    tables_open(&database, DATABASE_QUICK_READ, &error);
    const int count = levels_list(&database, query, levels, PAGE_LEVELS + 1);
    for (int i = 0; i < int_min(count, PAGE_LEVELS); i++) {
        screen->listed[i].level = levels[i];
        read_standing(&database, app, &screen->listed[i]);
    }
    if (!database_close(&database))
        app_notify(app, "%s", error.message);
    return count;
}

/* The selection stays on its level, even if that has moved in the order. */
static void fill_list(void *self, App *app)
{
    LevelList *screen = self;
    List *list = &screen->list;
    PublishedLevel levels[PAGE_LEVELS + 1];
    const int64_t selected = selected_level(screen) ? selected_level(screen)->level.id : 0;
    const int count = read_page(screen, app, levels);
    list->count = 0;
    if (screen->page > 0)
        list_add(list, ROW_PAGE, -1, "the levels before these", NULL)->dimmed = true;
    for (int i = 0; i < int_min(count, PAGE_LEVELS); i++) {
        list->selected = levels[i].id == selected ? list->count : list->selected;
        list_add(list, ROW_LEVEL, i, "", screen->about);
    }
    if (count > PAGE_LEVELS)
        list_add(list, ROW_PAGE, 1, "more levels", NULL)->dimmed = true;
    list->selected = int_max(0, int_min(list->selected, list->count - 1));
    show_selected(screen, app);
}

static Transition turn_to(LevelList *screen, App *app, int tab, int page)
{
    screen->list.count = 0;
    screen->list.selected = page < screen->page && tab == screen->tabs.selected ? PAGE_LEVELS : 0;
    screen->tabs.selected = tab;
    screen->page = page;
    fill_list(screen, app);
    return go(GO_NOWHERE);
}

static Transition handle_list(void *self, App *app, const Event *event)
{
    LevelList *screen = self;
    const int tab = tabs_event(&screen->tabs, app, event);
    Error error;
    if (tab != NO_TAB)
        return turn_to(screen, app, tab, 0);
    const ListResult result = list_event(&screen->list, app, event);
    if (result == LIST_MOVED)
        show_selected(screen, app);
    if (result != LIST_CHOSEN)
        return list_transition(result);
    if (selected_level(screen))
        return go_into(app, level_screen(&selected_level(screen)->level, &error), &error);
    return turn_to(screen, app, screen->tabs.selected,
                   screen->page + screen->list.rows[screen->list.selected].index);
}

/* A narrow list has no column for the maker, whom the line below it names too. */
static void format_names(const char *name, const char *maker, int width, char out[LIST_TEXT_SIZE])
{
    const int maker_columns = width >= LIST_COLUMNS ? MAKER_COLUMNS : 0;
    out[0] = '\0';
    utf8_append_column(out, LIST_TEXT_SIZE, name, width - FIGURE_COLUMNS - maker_columns + 2);
    if (maker_columns > 0) {
        utf8_append(out, LIST_TEXT_SIZE, " ");
        utf8_append_column(out, LIST_TEXT_SIZE, maker, maker_columns - 1);
    }
}

static void format_row(const Listed *listed, int width, Row *row)
{
    format_names(listed->level.name, listed->level.maker, width, row->label);
    row->notable = listed->own.id && listed->own.score <= listed->level.par;
    utf8_format(row->value, sizeof row->value, "%2d %6d ", listed->level.par, listed->players);
    if (listed->own.id)
        utf8_append(row->value, sizeof row->value, "%3d%s", listed->own.score,
                    row->notable ? "★" : " ");
    else
        utf8_append(row->value, sizeof row->value, "  - ");
}

static void draw_list(void *self, App *app, Canvas *canvas)
{
    LevelList *screen = self;
    List *list = &screen->list;
    const int width = int_min(LIST_COLUMNS, canvas->width - 4);
    const ListPage page = {"Published levels",         "open",        .width = LIST_COLUMNS,
                           .side_width = SIDE_COLUMNS, .top_rows = 1, .has_tabs = true};
    char heading[LIST_TEXT_SIZE];
    for (Row *row = list->rows; row < list->rows + list->count; row++)
        if (row->kind == ROW_LEVEL)
            format_row(&screen->listed[row->index], width, row);
    const Rect side = list_draw_page(list, app, canvas, page);
    const Rect rows = list->area;
    tabs_draw(&screen->tabs, canvas, (Rect){rows.x, rows.y - 2, rows.width + side.width, 1});
    format_names("level", "maker", width, heading);
    utf8_append(heading, sizeof heading, " par solved best");
    if (list->count > 0)
        canvas_text(canvas, rows.x + 2, rows.y - 1, rows.width - 2, pen(ROLE_FAINT), heading);
    else
        canvas_paragraph(canvas, (Rect){rows.x + 2, rows.y, rows.width - 2, rows.height},
                         pen(ROLE_PLAIN),
                         "No level is here yet. Make one in the workshop, finish it there, and "
                         "choose Publish.");
    if (side.width > 0 && selected_level(screen))
        menu_preview_draw(&screen->preview, app, canvas, side);
}

Screen published_screen(App *app, Error *error)
{
    static const ScreenType type = {handle_list, draw_list, .close = menu_preview_close,
                                    .refresh = fill_list};
    const Screen screen = screen_new(&type, sizeof(LevelList), error);
    if (screen.self)
        ((LevelList *)screen.self)->tabs =
            (Tabs){{"Newest", "Most played", "Yours"},
                   .count = app->arcade->visit.player.id ? TAB_OWN + 1 : TAB_OWN};
    return screen;
}
