#include "ui/arcade/board_list.h"

#include "arcade/tables.h"
#include "games/assets.h"
#include "games/registry.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"
#include "ui/arcade/listeners.h"
#include "ui/arcade/news.h"
#include "ui/game/local_game.h"
#include "ui/game/replay_viewer.h"
#include "ui/screens/list.h"
#include "ui/screens/page.h"

/* The podium shows a board's first three entries, each as a ball on a step. */

enum {
    PODIUM_PLACES = 3,
    PODIUM_ROWS = PODIUM_PLACES + 2,     /* the highest step, with a ball and a name on it */
    STEP_WIDTH = PLAYER_NAME_LENGTH - 1, /* steps differ in height, so a name may overhang */
    PODIUM_MIN_WIDTH = PODIUM_PLACES * STEP_WIDTH + 1,
    PODIUM_MIN_HEIGHT = 18,
};

/* Returns the colour of a place, counted from 0. */
static Role podium_role(int place)
{
    static const Role roles[PODIUM_PLACES] = {ROLE_FUEL, ROLE_BLUE, ROLE_RED};
    return place < PODIUM_PLACES ? roles[place] : ROLE_PLAIN;
}

/* Returns the rows that the podium needs; 0 if the board is empty or the area too small. */
static int podium_rows(int width, int height, int count)
{
    const bool fits = width >= PODIUM_MIN_WIDTH && height >= PODIUM_MIN_HEIGHT;
    return count > 0 && fits ? PODIUM_ROWS + 1 : 0;
}

/* `name` is NULL for a place that nobody holds. */
static void draw_step(Canvas *canvas, Rect step, int place, const char *name)
{
    const Role role = name ? podium_role(place) : ROLE_FAINT;
    const Pen block = {role, name ? STYLE_REVERSE : STYLE_NORMAL};
    char label[BOARD_TEXT_SIZE];
    for (int y = step.y; y < step.y + step.height; y++)
        for (int x = step.x; x < step.x + step.width; x++)
            canvas_put(canvas, x, y, block, name ? ' ' : U'░');
    board_format_rank(place + 1, label);
    canvas_centre(canvas, step, block, label);
    if (!name)
        return;
    canvas_centre(canvas, (Rect){step.x, step.y - 1, step.width, 1}, pen(role), "●");
    canvas_centre(canvas, (Rect){step.x, step.y - 2, STEP_WIDTH + 1, 1}, bold(role), name);
}

/* Draws nothing in an area without rows. */
static void draw_podium(Canvas *canvas, Rect area, const Entry *leaders, int count)
{
    static const int columns[PODIUM_PLACES] = {1, 0, 2};
    const int left = area.x + (area.width - PODIUM_PLACES * STEP_WIDTH) / 2;
    for (int place = 0; place < PODIUM_PLACES && area.height > 0; place++) {
        const int height = PODIUM_PLACES - place;
        const Rect step = {left + columns[place] * STEP_WIDTH, area.y + PODIUM_ROWS - height,
                           STEP_WIDTH, height};
        draw_step(canvas, step, place, place < count ? leaders[place].name : NULL);
    }
}

/* The screen of one board's entries. */

enum { MAX_ENTRIES = 100, LABEL_COLUMNS = 36 };

_Static_assert(2 * (MAX_ENTRIES + 1) <= LIST_CAPACITY, "an entry takes two rows");

typedef enum { ITEM_WATCH, ITEM_RACE } Item; /* a row's index is its entry's */

typedef struct {
    List list;
    Board board;
    char title[BOARD_TEXT_SIZE];
    Entry entries[MAX_ENTRIES + 1]; /* the last is for the player's own, if it ranks lower */
    int count;
    bool up_to_date;
    int mission; /* the mission's number, which its screen points to */
} EntryList;

/* Writes the rank, the name and the result, padded to `width` columns. */
static void format_entry(const Board *board, const Entry *entry, int width,
                         char out[LIST_TEXT_SIZE])
{
    char result[BOARD_TEXT_SIZE];
    board_format_result(board, entry, result);
    utf8_format(out, LIST_TEXT_SIZE, "%3d %s", entry->rank, entry->name);
    utf8_append(out, LIST_TEXT_SIZE, "%*s%s",
                int_max(1, width - utf8_width(out) - utf8_width(result)), "", result);
}

static void add_entry(EntryList *screen, int index, bool own, int width)
{
    const Entry *entry = &screen->entries[index];
    Row *row = list_add(&screen->list, ITEM_WATCH, index, "", "watch the replay");
    format_entry(&screen->board, entry, width, row->label);
    if (own)
        utf8_format(row->value, sizeof row->value, "you");
    else
        news_format_age(entry->at, row->value, sizeof row->value);
    row->notable = own;
    row->heading = index == MAX_ENTRIES ? "" : NULL;
    if (board_is_of_voyages(&screen->board))
        row = list_add(&screen->list, ITEM_RACE, index, "  try this voyage",
                       "set out with the same seed, ship and level");
    else
        row = list_add(&screen->list, ITEM_RACE, index, "  race this ghost",
                       "play the very same game, with its flight beside yours");
    row->minor = true;
}

static void read_entries(EntryList *screen, App *app)
{
    const int64_t player = app->arcade->visit.player.id;
    Database database;
    Error error;
    tables_open(&database, DATABASE_QUICK_READ, &error);
    screen->count = boards_read_top(&database, screen->board.id, screen->entries, MAX_ENTRIES);
    const Entry own = boards_entry_of(&database, screen->board.id, player);
    if (!database_close(&database))
        app_notify(app, "%s", error.message);
    if (own.rank > MAX_ENTRIES)
        screen->entries[screen->count++] = own;
    screen->list.count = 0;
    screen->list.folds = true;
    for (int i = 0; i < screen->count; i++)
        add_entry(screen, i, screen->entries[i].player == player,
                  int_min(LABEL_COLUMNS, app->width - 16));
}

/* `start` holds the ghost's first state. A mission or a daily sets up that state by itself. */
static Screen open_race(EntryList *screen, App *app, Session *start, Error *error)
{
    const Board *board = &screen->board;
    DailyId id;
    if (board_find_daily(board, &id))
        return daily_screen(app, id, error);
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

static Transition choose_entry(EntryList *screen, App *app, const Row *row)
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
        screen->up_to_date = false;
    else if (row->kind == ITEM_WATCH)
        next = replay_viewer_text_screen(app, screen->board.name, &text, entry->seat, entry->name,
                                         &error);
    else if (arcade_prepare_race(app, &screen->board, entry, file_source("the ghost", &text),
                                 &start, &error))
        next = open_race(screen, app, &start, &error);
    if (!next.self)
        ghost_free(&app->arcade->race.ghost);
    session_close(&start);
    buffer_free(&text);
    return go_into_or_notify(app, next, &error);
}

static Transition handle_entries(void *self, App *app, const Event *event)
{
    EntryList *screen = self;
    const ListResult result = list_event(&screen->list, app, event);
    if (result == LIST_CHOSEN)
        return choose_entry(screen, app, &screen->list.rows[screen->list.selected]);
    return list_transition(result);
}

static Transition advance_entries(void *self, App *app, bool on_top)
{
    EntryList *screen = self;
    if (on_top && !screen->up_to_date)
        read_entries(screen, app);
    screen->up_to_date = on_top;
    return go(GO_NOWHERE);
}

static void draw_entries(void *self, App *app, Canvas *canvas)
{
    EntryList *screen = self;
    const bool races = screen->list.rows[screen->list.selected].kind == ITEM_RACE;
    const int top = podium_rows(canvas->width, canvas->height, screen->count);
    list_draw_page(&screen->list, app, canvas,
                   (ListPage){screen->title, races ? "race" : "watch", .top_rows = top});
    const Rect rows = screen->list.area;
    draw_podium(canvas, (Rect){rows.x, rows.y - top, rows.width, top}, screen->entries,
                screen->count);
}

static const ScreenType ENTRY_LIST = {handle_entries, draw_entries, advance_entries};

Screen board_screen(const Board *board, Error *error)
{
    const Screen screen = screen_new(&ENTRY_LIST, sizeof(EntryList), error);
    EntryList *self = screen.self;
    if (self) {
        self->board = *board;
        board_title(board, self->title);
    }
    return screen;
}

/* The screen that lists the boards. */

enum { LIST_COLUMNS = 40, SIDE_COLUMNS = 36, MAX_LEADERS = 16 };
enum { MAX_ENTRIES_AT_ONCE = 10000 };

typedef struct {
    BoardKind kind;
    const Game *game; /* NULL for every game */
} Section;

typedef struct {
    List list; /* a row's index is that of its board */
    Tabs tabs;
    Section sections[MAX_TABS]; /* what each tab lists */
    int ranked_rows;            /* the number of rows that have their rank */
    bool drawn;                 /* a frame has been drawn since the last read */
    Entry leaders[MAX_LEADERS];
    int leader_count;
    bool up_to_date;
    BoardList boards;
} BoardListScreen;

static bool is_in(const Section *section, const Board *board)
{
    return board->kind == section->kind && (!section->game || board->game == section->game);
}

static const Board *selected_board(const BoardListScreen *screen)
{
    const List *list = &screen->list;
    return list->count > 0 ? &screen->boards.items[list->rows[list->selected].index] : NULL;
}

static void list_section(BoardListScreen *screen, Database *database)
{
    List *list = &screen->list;
    boards_list(database, &screen->boards);
    list->count = screen->ranked_rows = 0;
    for (int i = 0; i < screen->boards.count; i++) {
        char label[BOARD_TEXT_SIZE];
        if (!is_in(&screen->sections[screen->tabs.selected], &screen->boards.items[i]))
            continue;
        board_label(&screen->boards.items[i], label);
        list_add(list, 0, i, label, "watch any entry, or race its ghost");
    }
    list->selected = int_clamp(list->selected, 0, list->count - 1);
}

/* Finding a rank counts the board's entries, so a large arcade's rows are ranked over several
 * frames. */
static void rank_some_rows(BoardListScreen *screen, Database *database, int64_t player)
{
    for (int counted = 0;
         counted < MAX_ENTRIES_AT_ONCE && screen->ranked_rows < screen->list.count;) {
        Row *row = &screen->list.rows[screen->ranked_rows++];
        const int64_t board = screen->boards.items[row->index].id;
        const Entry own = boards_entry_of(database, board, player);
        const int count = boards_count_entries(database, board);
        char place[BOARD_TEXT_SIZE];
        board_format_rank(own.rank, place);
        row->notable = own.id;
        if (own.id)
            utf8_format(row->value, sizeof row->value, "%s of %d", place, count);
        else if (count > 0)
            utf8_format(row->value, sizeof row->value, "%d player%s", count, plural(count));
        counted += count;
    }
}

/* Reads the leaders of the selected board and, if `all`, the section's boards first. */
static void read_boards(BoardListScreen *screen, App *app, bool all)
{
    Database database;
    Error error;
    tables_open(&database, DATABASE_QUICK_READ, &error);
    if (all)
        list_section(screen, &database);
    rank_some_rows(screen, &database, app->arcade->visit.player.id);
    const Board *board = selected_board(screen);
    screen->leader_count =
        board ? boards_read_top(&database, board->id, screen->leaders, MAX_LEADERS) : 0;
    if (!database_close(&database))
        app_notify(app, "%s", error.message);
    screen->drawn = false;
    app->needs_redraw = true;
}

static Transition handle_boards(void *self, App *app, const Event *event)
{
    BoardListScreen *screen = self;
    const int tab = tabs_event(&screen->tabs, app, event);
    Error error;
    if (tab != NO_TAB) {
        screen->tabs.selected = tab;
        screen->list.selected = 0;
        read_boards(screen, app, true);
        return go(GO_NOWHERE);
    }
    const ListResult result = list_event(&screen->list, app, event);
    if (result == LIST_CHOSEN)
        return go_into(app, board_screen(selected_board(screen), &error), &error);
    if (result == LIST_MOVED)
        read_boards(screen, app, false);
    return list_transition(result);
}

/* If the present section is empty, moves to the first section that has a board. */
static void skip_empty_sections(BoardListScreen *screen, App *app)
{
    if (screen->list.count > 0 || screen->boards.count == 0)
        return;
    for (int i = screen->tabs.count - 1; i >= 0; i--)
        for (int board = 0; board < screen->boards.count; board++)
            if (is_in(&screen->sections[i], &screen->boards.items[board]))
                screen->tabs.selected = i;
    read_boards(screen, app, true);
}

static bool moving(const void *self, const App *app)
{
    const BoardListScreen *screen = self;
    (void)app;
    return screen->ranked_rows < screen->list.count;
}

static Transition advance_boards(void *self, App *app, bool on_top)
{
    BoardListScreen *screen = self;
    if (on_top && !screen->up_to_date) {
        read_boards(screen, app, true);
        skip_empty_sections(screen, app);
    } else if (on_top && screen->drawn && moving(screen, app)) {
        read_boards(screen, app, false);
    }
    screen->up_to_date = on_top;
    return go(GO_NOWHERE);
}

static void draw_leaders(const BoardListScreen *screen, const App *app, Canvas *canvas, Rect area)
{
    const int top = podium_rows(area.width, canvas->height, screen->leader_count);
    draw_podium(canvas, (Rect){area.x, area.y, area.width, top}, screen->leaders,
                screen->leader_count);
    for (int i = 0; i < int_min(screen->leader_count, area.height - top); i++) {
        const Entry *entry = &screen->leaders[i];
        const bool own = entry->player == app->arcade->visit.player.id;
        char line[LIST_TEXT_SIZE];
        format_entry(selected_board(screen), entry, area.width, line);
        canvas_text(canvas, area.x, area.y + top + i, area.width,
                    own ? bold(ROLE_ACCENT) : pen(podium_role(i)), line);
    }
}

static void draw_boards(void *self, App *app, Canvas *canvas)
{
    BoardListScreen *screen = self;
    List *list = &screen->list;
    const ListPage page = {
        "Boards",      "open",          .width = LIST_COLUMNS, .side_width = SIDE_COLUMNS,
        .top_rows = 1, .has_tabs = true};
    const Rect side = list_draw_page(list, app, canvas, page);
    const Rect whole = {list->area.x, list->area.y, list->area.width + side.width, 2};
    tabs_draw(&screen->tabs, canvas, (Rect){whole.x, whole.y - 2, whole.width, 1});
    draw_leaders(screen, app, canvas, side);
    screen->drawn = true;
    if (list->count == 0)
        canvas_paragraph(canvas, (Rect){whole.x + 2, whole.y, whole.width - 2, 2}, pen(ROLE_PLAIN),
                         screen->sections[screen->tabs.selected].kind == BOARD_RATING
                             ? "Nobody is rated yet. Challenge somebody, from Who is on."
                             : "Nobody is here yet. Finish a game, and first place is yours.");
}

static const ScreenType BOARD_LIST = {handle_boards, draw_boards, advance_boards, .moving = moving};

static void add_section(BoardListScreen *screen, BoardKind kind, const Game *game,
                        const char *title)
{
    screen->sections[screen->tabs.count] = (Section){kind, game};
    screen->tabs.titles[screen->tabs.count++] = title;
}

Screen board_list_screen(const Game *game, Error *error)
{
    const Screen screen = screen_new(&BOARD_LIST, sizeof(BoardListScreen), error);
    BoardListScreen *self = screen.self;
    if (!self)
        return screen;
    add_section(self, BOARD_DAILY, NULL, "Daily");
    add_section(self, BOARD_MISSION, NULL, "Missions");
    for (int i = 0; GAMES[i]; i++)
        if (GAMES[i]->ranking != RANK_WINS)
            add_section(self, BOARD_SCORE, GAMES[i], GAMES[i]->title);
    add_section(self, BOARD_RATING, NULL, "Duels");
    for (int i = 0; game && i < self->tabs.count; i++)
        if (self->sections[i].game == game)
            self->tabs.selected = i;
    return screen;
}
