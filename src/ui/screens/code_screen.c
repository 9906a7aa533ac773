#include "ui/screens/code_screen.h"

#include "store/code.h"
#include "text/utf8.h"
#include "ui/picture/hints.h"

enum { ROWS_ABOVE_CODE = 3, ROWS_BELOW_CODE = 4 };

typedef struct {
    Buffer code;
    char title[SCENE_TEXT_SIZE];
    bool unsolved; /* a row above the code warns of this */
    int page;
} CodeScreen;

static Transition handle(void *self, App *app, const Event *event)
{
    CodeScreen *screen = self;
    const int move = app_action(app, MENU_ACTIONS, event);
    const int common = app_action(app, COMMON_ACTIONS, event);
    const Key key = event_is_key_down(event) ? event->key : KEY_NONE;
    if (move == MENU_RIGHT || move == MENU_DOWN || key == KEY_PAGE_DOWN)
        screen->page++;
    else if (move == MENU_LEFT || move == MENU_UP || key == KEY_PAGE_UP)
        screen->page = int_max(0, screen->page - 1);
    else if (common == COMMON_MENU || common == COMMON_PAUSE || common_confirms(common))
        return go(GO_BACK);
    return go(GO_UNHANDLED);
}

/* Centres the longer wording if it fits the row, and else the shorter. */
static void draw_line(Canvas *canvas, int y, Role role, const char *longer, const char *shorter)
{
    canvas_centre(canvas, (Rect){0, y, canvas->width, 1}, pen(role),
                  utf8_width(longer) <= canvas->width ? longer : shorter);
}

static void draw_advice(const App *app, Canvas *canvas, int y, int pages)
{
    if (pages > 1)
        draw_line(canvas, y, ROLE_FAINT,
                  "Copy every page, or quit the game, which then prints the code whole.",
                  "Copy every page, or quit to print it.");
    if (app->features.basic)
        draw_line(canvas, y + 1, ROLE_FAINT, "Select it to copy it.", "Select it to copy it.");
    else
        draw_line(canvas, y + 1, ROLE_FAINT,
                  "Your terminal was asked to copy it. If it has not, select it with the mouse.",
                  "If it is not copied yet, select it.");
}

static void draw(void *self, App *app, Canvas *canvas)
{
    CodeScreen *screen = self;
    const int width = canvas->width;
    const int rows = ((int)screen->code.size + width - 1) / width;
    const int above = ROWS_ABOVE_CODE + screen->unsolved;
    const int page_rows = int_min(rows, canvas->height - above - ROWS_BELOW_CODE);
    const int pages = (rows + page_rows - 1) / page_rows;
    const int top = (canvas->height - above - ROWS_BELOW_CODE - page_rows) / 2;
    char title[2 * SCENE_TEXT_SIZE] = "";
    Hints hints = {0};
    screen->page = int_min(screen->page, pages - 1);
    if (pages > 1)
        utf8_format(title, sizeof title, "Page %d of %d · ", screen->page + 1, pages);
    utf8_append(title, sizeof title, "%s", screen->title);
    canvas_centre(canvas, (Rect){0, top, width, 1}, bold(ROLE_PLAIN), title);
    draw_line(canvas, top + 1, ROLE_PLAIN,
              "A friend pastes it into the game's menu, or runs: spaceballs open CODE",
              "A friend pastes it into the game's menu.");
    if (screen->unsolved)
        draw_line(canvas, top + 2, ROLE_WARNING,
                  "It has no working solution, so nothing shows that it can be finished.",
                  "It has no working solution.");
    for (int row = 0; row < page_rows && screen->page * page_rows + row < rows; row++)
        canvas_text(canvas, 0, top + above + row, width, pen(ROLE_ACCENT),
                    screen->code.data + (ptrdiff_t)(screen->page * page_rows + row) * width);
    draw_advice(app, canvas, top + above + page_rows + (pages > 1), pages);
    hints_add_common(&hints, &app->settings.keymap, COMMON_CONFIRM, "close");
    if (pages > 1)
        hints_add(&hints, "← →", "page");
    hints_add_common(&hints, &app->settings.keymap, COMMON_QUIT, NULL);
    hints_draw_bar(canvas, (Rect){0, canvas->height - 1, width, 1}, &hints);
    canvas->notice_area = (Rect){0, 0, width, ROWS_ABOVE_CODE - 1};
    app->frees_mouse = true;
    if (pages > 1) {
        buffer_clear(&app->long_code);
        buffer_put(&app->long_code, screen->code.data);
    }
}

static void close_code(void *self, App *app, bool last)
{
    (void)app, (void)last;
    buffer_free(&((CodeScreen *)self)->code);
}

Screen code_screen(App *app, const Document *document, Error *error)
{
    static const ScreenType type = {handle, draw, .close = close_code};
    const Screen screen = screen_new(&type, sizeof(CodeScreen), error);
    CodeScreen *self = screen.self;
    if (!self || !code_write(document, &self->code, error))
        return screen_close(screen, app, false);
    utf8_format(self->title, sizeof self->title, "The code of this %s: %s",
                DOCUMENT_KINDS[document->kind], document->name);
    self->unsolved = document_lacks_solution(document);
    buffer_clear(&app->clipboard);
    buffer_put(&app->clipboard, self->code.data);
    return screen;
}
