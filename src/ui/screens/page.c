#include "ui/screens/page.h"

#include "text/utf8.h"
#include "ui/picture/hints.h"

#include <string.h>

enum { LINE_SIZE = 2048, KEYS_COLUMNS = 14, ENTRY_COLUMNS = 38 };

typedef struct {
    const char *title;
    Buffer text;
    int width;
    int scroll;
    int rows; /* the height of the text when it was last drawn */
} Page;

Rect page_frame(Canvas *canvas, const char *title, int width, int height)
{
    Rect frame = {0, 0, int_min(width, canvas->width), int_min(height, canvas->height)};
    frame.x = (canvas->width - frame.width) / 2;
    frame.y = (canvas->height - frame.height) / 2;
    canvas_frame(canvas, frame, ROLE_BLUE);
    canvas_title(canvas, frame, bold(ROLE_PLAIN), title);
    return (Rect){frame.x + 2, frame.y + 1, frame.width - 4, frame.height - 2};
}

static Transition handle(void *self, App *app, const Event *event)
{
    Page *page = self;
    const int move = app_action(app, MENU_ACTIONS, event);
    const int common = app_action(app, COMMON_ACTIONS, event);
    const int screenful = app->height - 3;
    page->scroll += page_scroll_rows(app, event, screenful + 1, page->rows);
    if (move == MENU_UP || move == MENU_DOWN)
        page->scroll += move == MENU_DOWN ? 1 : -1;
    else if (move == MENU_LEFT || move == MENU_RIGHT)
        page->scroll += move == MENU_RIGHT ? screenful : -screenful;
    else if (common == COMMON_QUIT || common == COMMON_ASCII)
        return go(GO_UNHANDLED);
    else if (common >= 0)
        return go(GO_BACK);
    page->scroll = int_max(0, page->scroll);
    return go(GO_NOWHERE);
}

/* Draws the keys, with the first highlighted, and their explanation. Returns the rows used. */
static int draw_entry(Canvas *canvas, Rect area, char *keys, const char *about)
{
    const int indent = int_max(KEYS_COLUMNS, utf8_width(keys) + 1);
    canvas_text(canvas, area.x, area.y, area.width, pen(ROLE_FAINT), keys);
    keys[strcspn(keys, " ")] = '\0';
    canvas_text(canvas, area.x, area.y, area.width, bold(ROLE_BLUE), keys);
    const bool beside = indent < area.width - KEYS_COLUMNS / 2;
    const int x = beside ? indent : 2;
    return !beside +
           canvas_paragraph(canvas, (Rect){area.x + x, area.y + !beside, area.width - x, LINE_SIZE},
                            pen(ROLE_PLAIN), about);
}

/* Lays the text out from the top of `area`, and returns the rows that it takes. */
static int lay_out(const Page *page, Canvas *canvas, Rect area)
{
    const int columns = area.width >= 2 * ENTRY_COLUMNS ? 2 : 1;
    int rows = 0;
    int top = 0;    /* the first row of the entries that lie side by side */
    int column = 0; /* the column of the next entry */
    for (const char *rest = buffer_text(&page->text); *rest;) {
        char line[LINE_SIZE];
        const int length = (int)strcspn(rest, "\n");
        const bool heading = *rest == '=';
        const char *tab = memchr(rest, '\t', (size_t)length);
        const char *start = tab ? tab + 1 : rest + heading;
        utf8_format(line, sizeof line, "%.*s", (int)(rest + length - start), start);
        column = tab ? column % columns : 0;
        top = column == 0 ? rows : top;
        Rect place = {area.x + column * ENTRY_COLUMNS, area.y + top, area.width, LINE_SIZE};
        if (tab) {
            char keys[SCENE_TEXT_SIZE];
            utf8_format(keys, sizeof keys, "%.*s", (int)(tab - rest), rest);
            place.width = area.width / columns - (++column < columns);
            rows = int_max(rows, top + draw_entry(canvas, place, keys, line));
        } else {
            rows +=
                int_max(1, canvas_paragraph(canvas, place,
                                            heading ? bold(ROLE_ACCENT) : pen(ROLE_PLAIN), line));
        }
        rest += length + (rest[length] == '\n');
    }
    return rows;
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Page *page = self;
    const int width = int_min(page->width, canvas->width);
    page->rows = lay_out(page, &(Canvas){0}, (Rect){.width = width - 4});
    const Rect area = page_frame(canvas, page->title, width, page->rows + 4);
    const int hidden = int_max(0, page->rows - area.height);
    const int margin = int_max(0, area.height - page->rows) / 2;
    page->scroll = int_clamp(page->scroll, 0, hidden);
    /* This canvas covers only the rows inside the frame, and so clips the scrolled text. */
    Canvas window = {canvas->look, canvas->width, area.height, canvas_at(canvas, 0, area.y)};
    lay_out(page, &window, (Rect){area.x, margin - page->scroll, area.width, 0});
    Hints hints = {0};
    hints_add_common(&hints, &app->settings.keymap, COMMON_CONFIRM, "close");
    if (hidden > 0)
        hints_add(&hints, page->scroll < hidden ? "↓" : "↑", "more");
    hints_add_common(&hints, &app->settings.keymap, COMMON_QUIT, NULL);
    hints_draw_bar(canvas, (Rect){area.x, area.y + area.height, area.width, 1}, &hints);
}

static void close_page(void *self, App *app, bool last)
{
    (void)app, (void)last;
    buffer_free(&((Page *)self)->text);
}

static const ScreenType PAGE = {.event = handle, .draw = draw, .close = close_page};

Screen page_screen(const char *title, int width, Buffer *text, Error *error)
{
    const Screen screen = screen_new(&PAGE, sizeof(Page), error);
    if (screen.self)
        *(Page *)screen.self = (Page){title, *text, width};
    else
        buffer_free(text);
    *text = (Buffer){0};
    return screen;
}

bool event_is_in(const Event *event, Rect area)
{
    return event->x >= area.x && event->x < area.x + area.width && event->y >= area.y &&
           event->y < area.y + area.height;
}

enum { WHEEL_ROWS = 3 };

int page_scroll_rows(const App *app, const Event *event, int visible, int total)
{
    /* If nothing scrolls, select the next row. */
    const int wheel_rows = total > visible ? WHEEL_ROWS : 1;
    const int page = int_max(1, visible - 1);
    if (event->kind == EVENT_WHEEL_UP || event->kind == EVENT_WHEEL_DOWN)
        return event->kind == EVENT_WHEEL_UP ? -wheel_rows : wheel_rows;
    if ((!event_is_key_down(event) && event->kind != EVENT_REPEAT) ||
        app_action(app, COMMON_ACTIONS, event) >= 0 || app_action(app, MENU_ACTIONS, event) >= 0)
        return 0;
    if (event->key == KEY_PAGE_UP || event->key == KEY_PAGE_DOWN)
        return event->key == KEY_PAGE_UP ? -page : page;
    if (event->key == KEY_FIRST || event->key == KEY_LAST)
        return event->key == KEY_FIRST ? -total : total;
    return 0;
}
