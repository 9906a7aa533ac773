#include "ui/arcade/board_list.h"

#include "arcade/tables.h"
#include "games/registry.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"
#include "ui/arcade/entry_list.h"
#include "ui/arcade/podium.h"
#include "ui/screens/list.h"

enum { LIST_COLUMNS = 40, SIDE_COLUMNS = 36, LEADERS = 16, MAX_SECTIONS = MAX_GAMES + 3 };
enum { ENTRIES_AT_ONCE = 10000 };

typedef struct {
    BoardKind kind;
    const Game *game; /* NULL for all */
    const char *title;
} Section;

typedef struct {
    List list; /* a row's index is that of its board */
    Section sections[MAX_SECTIONS];
    int section_count, section;
    int ranked; /* rows */
    bool drawn; /* since the last of them */
    Entry leaders[LEADERS];
    int leader_count;
    bool shown;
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
    list->count = screen->ranked = 0;
    for (int i = 0; i < screen->boards.count; i++) {
        char label[BOARD_TEXT_SIZE];
        if (!is_in(&screen->sections[screen->section], &screen->boards.items[i]))
            continue;
        board_label(&screen->boards.items[i], label);
        list_add(list, 0, i, label, "watch any entry, or race its ghost");
    }
    list->selected = int_clamp(list->selected, 0, list->count - 1);
}

/* A rank takes a count of its board, so in a large arcade the rows get theirs over a few frames. */
static void rank_some_rows(BoardListScreen *screen, Database *database, int64_t player)
{
    for (int counted = 0; counted < ENTRIES_AT_ONCE && screen->ranked < screen->list.count;) {
        Row *row = &screen->list.rows[screen->ranked++];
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
        board ? boards_read_top(&database, board->id, screen->leaders, LEADERS) : 0;
    if (!database_close(&database))
        app_notify(app, "%s", error.message);
    screen->drawn = false;
    app->stale = true;
}

static Transition handle(void *self, App *app, const Event *event)
{
    BoardListScreen *screen = self;
    const int move = app_action(app, MENU_ACTIONS, event);
    Error error;
    if (move == MENU_LEFT || move == MENU_RIGHT) {
        screen->section =
            int_wrap(screen->section + (move == MENU_RIGHT ? 1 : -1), screen->section_count);
        screen->list.selected = 0;
        read_boards(screen, app, true);
        return go(GO_NOWHERE);
    }
    const ListResult result = list_event(&screen->list, app, event);
    if (result == LIST_CHOSEN)
        return go_into(app, entry_list_screen(selected_board(screen), &error), &error);
    if (result == LIST_MOVED)
        read_boards(screen, app, false);
    return list_transition(result);
}

/* It opens at the first section that has anything. */
static void skip_empty_sections(BoardListScreen *screen, App *app)
{
    if (screen->list.count > 0 || screen->boards.count == 0)
        return;
    for (int i = screen->section_count - 1; i >= 0; i--)
        for (int board = 0; board < screen->boards.count; board++)
            if (is_in(&screen->sections[i], &screen->boards.items[board]))
                screen->section = i;
    read_boards(screen, app, true);
}

static bool moving(const void *self, const App *app)
{
    const BoardListScreen *screen = self;
    (void)app;
    return screen->ranked < screen->list.count;
}

static Transition advance(void *self, App *app, bool on_top)
{
    BoardListScreen *screen = self;
    if (on_top && !screen->shown) {
        read_boards(screen, app, true);
        skip_empty_sections(screen, app);
    } else if (on_top && screen->drawn && moving(screen, app)) {
        read_boards(screen, app, false);
    }
    screen->shown = on_top;
    return go(GO_NOWHERE);
}

/* All of them if they fit, and otherwise the present one. */
static void draw_sections(const BoardListScreen *screen, Canvas *canvas, Rect line)
{
    int needed = 2;
    for (int i = 0; i < screen->section_count; i++)
        needed += utf8_length(screen->sections[i].title) + 2;
    int x = line.x + canvas_text(canvas, line.x, line.y, 1, pen(ROLE_ACCENT), "‹");
    for (int i = 0; i < screen->section_count; i++) {
        const bool present = i == screen->section;
        char text[SCENE_TEXT_SIZE];
        utf8_format(text, sizeof text, " %s ", screen->sections[i].title);
        if (present || needed <= line.width)
            x += canvas_text(canvas, x, line.y, line.width,
                             present ? (Pen){ROLE_ACCENT, STYLE_REVERSE} : pen(ROLE_FAINT), text);
    }
    canvas_text(canvas, x, line.y, 1, pen(ROLE_ACCENT), "›");
}

static void draw_leaders(const BoardListScreen *screen, const App *app, Canvas *canvas, Rect area)
{
    const int top = podium_rows(area.width, canvas->height, screen->leader_count);
    podium_draw(canvas, (Rect){area.x, area.y, area.width, top}, screen->leaders,
                screen->leader_count);
    for (int i = 0; i < int_min(screen->leader_count, area.height - top); i++) {
        const Entry *entry = &screen->leaders[i];
        const bool own = entry->player == app->arcade->visit.player.id;
        char line[LIST_TEXT_SIZE];
        entry_list_format(selected_board(screen), entry, area.width, line);
        canvas_text(canvas, area.x, area.y + top + i, area.width,
                    own ? bold(ROLE_ACCENT) : pen(podium_role(i)), line);
    }
}

static void draw(void *self, App *app, Canvas *canvas)
{
    BoardListScreen *screen = self;
    List *list = &screen->list;
    const ListPage page = {"Boards", "open", .width = LIST_COLUMNS, .side_width = SIDE_COLUMNS,
                           .top_rows = 1};
    const Rect side = list_draw_page(list, app, canvas, page);
    const Rect whole = {list->area.x, list->area.y, list->area.width + side.width, 2};
    draw_sections(screen, canvas, (Rect){whole.x, whole.y - 2, whole.width, 1});
    draw_leaders(screen, app, canvas, side);
    screen->drawn = true;
    if (list->count == 0)
        canvas_paragraph(canvas, (Rect){whole.x + 2, whole.y, whole.width - 2, 2}, pen(ROLE_PLAIN),
                         screen->sections[screen->section].kind == BOARD_RATING
                             ? "Nobody is rated yet. Challenge somebody, from Who is on."
                             : "Nobody is here yet. Finish a game, and first place is yours.");
}

static const ScreenType BOARD_LIST = {handle, draw, advance, .moving = moving};

Screen board_list_screen(Error *error)
{
    const Screen screen = screen_new(&BOARD_LIST, sizeof(BoardListScreen), error);
    BoardListScreen *self = screen.self;
    if (!self)
        return screen;
    Section *next = self->sections;
    *next++ = (Section){BOARD_DAILY, NULL, "Daily"};
    *next++ = (Section){BOARD_MISSION, NULL, "Missions"};
    for (int i = 0; GAMES[i]; i++)
        if (GAMES[i]->ranking != RANK_WINS)
            *next++ = (Section){BOARD_SCORE, GAMES[i], GAMES[i]->title};
    *next++ = (Section){BOARD_RATING, NULL, "Duels"};
    self->section_count = (int)(next - self->sections);
    return screen;
}
