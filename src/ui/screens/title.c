#include "ui/screens/title.h"

#include "text/utf8.h"
#include "ui/arcade/news.h"
#include "ui/picture/backdrop.h"
#include "ui/picture/lettering.h"

enum {
    LIST_WIDTH = 36,
    GAP = 4,
    ABOUT_COLUMNS = 56,   /* in a narrower window, the explanation has two rows */
    ROWS_UNDER_LOGO = 18, /* at least, or the logo is made smaller */
    MOST_ABOUT_ROWS = 4,
    LEAST_PREVIEW_ROWS = 10,
    MOST_PREVIEW_ROWS = 36,
    LEAST_NEWS_COLUMNS = 30,
};

/* For the explanation, and the keys. */
static int foot_rows(const Canvas *canvas, const List *list)
{
    const int needed = canvas_paragraph(&(Canvas){0}, (Rect){.width = canvas->width},
                                        pen(ROLE_PLAIN), list_about(list));
    return 1 + int_clamp(needed, 1 + (canvas->width < ABOUT_COLUMNS), MOST_ABOUT_ROWS);
}

static void draw_foot(const App *app, Canvas *canvas, const List *list, bool first)
{
    const Keymap *keymap = &app->settings.keymap;
    const Rect about = {0, canvas->height - foot_rows(canvas, list), canvas->width,
                        foot_rows(canvas, list) - 1};
    Hints hints = {0};
    if (utf8_length(list_about(list)) <= about.width)
        canvas_centre(canvas, about, pen(ROLE_PLAIN), list_about(list));
    else
        canvas_paragraph(canvas, about, pen(ROLE_PLAIN), list_about(list));
    hints_add_common(&hints, keymap, COMMON_CONFIRM, "play");
    if (!first)
        hints_add_common(&hints, keymap, COMMON_MENU, "back");
    hints_add_common(&hints, keymap, COMMON_QUIT, NULL);
    hints_add_common(&hints, keymap, COMMON_ASCII,
                     canvas_is_ascii(canvas) ? "braille" : "plain ASCII");
    hints_add_common(&hints, keymap, COMMON_HELP, NULL);
    hints_draw_bar(canvas, (Rect){0, canvas->height - 1, canvas->width, 1}, &hints);
}

/* Its gaps take what folding saves. */
static int list_rows(const List *list)
{
    int rows = list->count + 1;
    for (const Row *row = list->rows; row < list->rows + list->count; row++)
        rows += row->heading && row->heading[0];
    return rows;
}

/* The widths of what stands beside the list, each with its gap; 0 for what does not show. */
typedef struct {
    int preview, news;
    int rows;
} Sides;

static Sides share_sides(const App *app, int width, int height, bool news_first)
{
    const Rect square =
        game_layout_square((Rect){0, 0, width - GAP - 4, int_min(height, MOST_PREVIEW_ROWS) - 2},
                           app->look.cell_aspect);
    const int news = GAP + int_min(NEWS_WIDTH, width - GAP - 2);
    Sides sides = {square.height + 2 >= LEAST_PREVIEW_ROWS ? GAP + square.width + 2 : 0,
                   .rows = square.height + 2};
    if (!app->arcade || !news_has_any(app) || news < LEAST_NEWS_COLUMNS || sides.preview == 0)
        return sides;
    if (sides.preview + news + 2 <= width || news_first)
        sides.news = news;
    if (sides.preview + sides.news + 2 > width && news_first)
        sides.preview = 0;
    return sides;
}

void title_draw(App *app, Canvas *canvas, List *list, const MenuPreview *preview,
                TitleOptions options)
{
    const int spare = canvas->height - ROWS_UNDER_LOGO;
    const int margin = spare > 5 ? 1 + spare / 16 : 0;
    backdrop_draw(canvas, (Rect){0, 0, canvas->width, canvas->height});
    int top =
        margin + lettering_draw_logo(canvas, (Rect){1, margin, canvas->width - 2, spare - margin});
    top += int_max(1, margin) + (margin > 1);
    const int height = canvas->height - foot_rows(canvas, list) - top - (margin > 1);
    const Sides sides = share_sides(app, canvas->width - LIST_WIDTH, height, options.news_first);
    const int rows = int_min(height, list_rows(list));
    /* The list keeps its place as the news and the preview take turns. */
    const int beside = int_max(sides.preview + sides.news,
                               share_sides(app, canvas->width - LIST_WIDTH, height, true).news);
    const Rect column = {(canvas->width - LIST_WIDTH - beside) / 2, top + (height - rows + 1) / 2,
                         LIST_WIDTH, rows};
    Rect side = {column.x + LIST_WIDTH + GAP, top + (height - sides.rows) / 2, sides.preview - GAP,
                 sides.rows};
    list_draw(list, canvas, column);
    if (sides.preview > 0)
        menu_preview_draw(preview, app, canvas, side);
    side.x += sides.preview;
    side.width = sides.news - GAP;
    if (sides.news > 0)
        news_draw(app, canvas, side);
    draw_foot(app, canvas, list, options.first);
}
