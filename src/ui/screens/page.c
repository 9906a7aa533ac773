#include "ui/screens/page.h"

#include "text/utf8.h"
#include "ui/picture/hints.h"
#include "ui/screens/scroll.h"

#include <string.h>

enum { PAGE_WIDTH = 80, LINE_SIZE = 512 };

typedef struct {
    const char *title;
    Buffer text;
    int scroll;
    int rows; /* of the text, as it was last drawn */
} Page;

Rect page_frame(Canvas *canvas, const char *title, int width)
{
    Rect frame = {0, 0, int_min(width, canvas->width), canvas->height};
    frame.x = (canvas->width - frame.width) / 2;
    canvas_frame(canvas, frame, ROLE_BLUE);
    canvas_title(canvas, frame, bold(ROLE_PLAIN), title);
    return (Rect){frame.x + 2, 1, frame.width - 4, frame.height - 2};
}

static Transition handle(void *self, App *app, const Event *event)
{
    Page *page = self;
    const int move = app_action(app, MENU_ACTIONS, event);
    const int common = app_action(app, COMMON_ACTIONS, event);
    const int screenful = app->height - 3;
    page->scroll += scroll_rows(app, event, screenful + 1, page->rows);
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

/* Lays the text out from the top of `area`, and returns the rows that it takes. */
static int lay_out(const Page *page, Canvas *canvas, Rect area)
{
    int rows = 0;
    for (const char *rest = buffer_text(&page->text); *rest;) {
        char line[LINE_SIZE];
        const int length = (int)strcspn(rest, "\n");
        const bool heading = *rest == '=';
        utf8_format(line, sizeof line, "%.*s", length - heading, rest + heading);
        rows += int_max(1, canvas_paragraph(canvas,
                                            (Rect){area.x, area.y + rows, area.width, LINE_SIZE},
                                            heading ? bold(ROLE_ACCENT) : pen(ROLE_PLAIN), line));
        rest += length + (rest[length] == '\n');
    }
    return rows;
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Page *page = self;
    const Rect area = page_frame(canvas, page->title, PAGE_WIDTH);
    page->rows = lay_out(page, &(Canvas){0}, area);
    const int hidden = int_max(0, page->rows - area.height);
    page->scroll = int_clamp(page->scroll, 0, hidden);
    /* A view of the rows inside the frame, which drops whatever scrolls out of them. */
    Canvas window = {canvas->look, canvas->width, area.height, canvas_at(canvas, 0, area.y)};
    lay_out(page, &window, (Rect){area.x, -page->scroll, area.width, 0});
    Hints hints = {0};
    hints_add_common(&hints, &app->settings.keymap, COMMON_CONFIRM, "back");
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

Screen page_screen(const char *title, Buffer *text, Error *error)
{
    const Screen screen = screen_new(&PAGE, sizeof(Page), error);
    if (screen.self)
        *(Page *)screen.self = (Page){title, *text};
    else
        buffer_free(text);
    *text = (Buffer){0};
    return screen;
}
