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
    MAX_ABOUT_ROWS = 4,
    MIN_PREVIEW_ROWS = 10,
    MAX_PREVIEW_ROWS = 36,
};

/* For the explanation, and the keys. */
static int foot_rows(const Canvas *canvas, const List *list)
{
    const int needed = canvas_paragraph(&(Canvas){0}, (Rect){.width = canvas->width},
                                        pen(ROLE_PLAIN), list_about(list));
    return 1 + int_clamp(needed, 1 + (canvas->width < ABOUT_COLUMNS), MAX_ABOUT_ROWS);
}

static void draw_foot(const App *app, Canvas *canvas, const List *list, TitleOptions options)
{
    const Keymap *keymap = &app->settings.keymap;
    const Rect about = {0, canvas->height - foot_rows(canvas, list), canvas->width,
                        foot_rows(canvas, list) - 1};
    Hints hints = {0};
    if (utf8_length(list_about(list)) <= about.width)
        canvas_centre(canvas, about, pen(ROLE_PLAIN), list_about(list));
    else
        canvas_paragraph(canvas, about, pen(ROLE_PLAIN), list_about(list));
    hints_add_common(&hints, keymap, COMMON_CONFIRM, options.verb);
    if (!options.first)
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

/* The preview and the news, side by side if both fit; else one above the other; else in turns. */
static void draw_sides(App *app, Canvas *canvas, const MenuPreview *preview, Rect area,
                       int preview_width, bool news_first)
{
    const bool apart = area.width >= preview_width + GAP + NEWS_WIDTH;
    Rect news = {area.x + area.width - int_min(NEWS_WIDTH, area.width), area.y,
                 int_min(NEWS_WIDTH, area.width), area.height};
    const int needed = int_min(news_rows(app, news.width), area.height);
    if (apart) {
        area.width = preview_width;
    } else if (area.height - needed >= MIN_PREVIEW_ROWS) {
        area.height -= needed;
        news = (Rect){area.x, area.y + area.height, area.width, needed};
    } else if (news_first) {
        news = area;
        area.height = 0;
    } else {
        news.height = 0;
    }
    if (area.height > 0)
        menu_preview_draw(preview, app, canvas, area);
    if (news.height > 0)
        news_draw(app, canvas, news);
}

/* Of all that stands beside the list; 0 if there is no room for anything. */
static int side_width(const App *app, int room, Rect preview)
{
    if (preview.height < MIN_PREVIEW_ROWS)
        return 0;
    if (app->venue != VENUE_ARCADE || !news_has_any(app))
        return preview.width;
    if (room >= preview.width + GAP + NEWS_WIDTH)
        return preview.width + GAP + NEWS_WIDTH;
    return int_max(preview.width, int_min(room, NEWS_WIDTH));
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
    const int room = canvas->width - LIST_WIDTH - GAP - 2;
    const Rect square =
        rect_grown(game_layout_square((Rect){0, 0, room - 2, int_min(height, MAX_PREVIEW_ROWS) - 2},
                                      app->look.cell_aspect),
                   1);
    const int width = side_width(app, room, square);
    const int rows = int_min(height, list_rows(list));
    const Rect column = {(canvas->width - LIST_WIDTH - (width > 0 ? GAP + width : 0)) / 2,
                         top + (height - rows + 1) / 2, LIST_WIDTH, rows};
    const Rect side = {column.x + LIST_WIDTH + GAP, top + (height - square.height) / 2, width,
                       square.height};
    list_draw(list, canvas, column);
    if (width > 0 && app->venue == VENUE_ARCADE && news_has_any(app))
        draw_sides(app, canvas, preview, side, square.width, options.news_first);
    else if (width > 0)
        menu_preview_draw(preview, app, canvas, side);
    draw_foot(app, canvas, list, options);
}
