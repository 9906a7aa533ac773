#include "ui/picture/game_layout.h"

#include "text/utf8.h"
#include "ui/picture/backdrop.h"

#include "ui/picture/lettering.h"
#include "ui/picture/raster.h"

enum {
    MIN_PANEL_WIDTH = 15, /* a mission's goals are wrapped to this many columns, mark included */
    MAX_PANEL_WIDTH = 20,
    PANEL_GAP = 1, /* the columns between a panel and the arena's frame */
    USUAL_WIDTH = 80,
    NAME_COLUMNS = 6, /* the least that a value's name takes, so that values line up */
    METER_COLUMNS = 13,
    /* A panel with fewer rows than these leaves out its gaps and meters, or its large digits. */
    MIN_ROWS_FOR_GAPS = 17,
    MIN_ROWS_FOR_NUMBERS = 20,
    /* In an arena with fewer rows than these, a banner's frame or headline would hide too much. */
    MIN_ROWS_FOR_BANNER_FRAME = 16,
    MIN_ROWS_FOR_HEADLINE = 20,
    FOCUS_WEIGHT = 100, /* hiding the scene's focus is as bad as hiding this many other things */
};

static void draw_panel_text(Canvas *canvas, Rect line, const PanelLine *text, Style style)
{
    int indent = 0;
    if (text->name)
        indent = 1 + int_max(NAME_COLUMNS, canvas_text(canvas, line.x, line.y, line.width,
                                                       pen(ROLE_FAINT), text->name));
    canvas_text(canvas, line.x + indent, line.y, line.width - indent,
                (Pen){text->caption.role, style}, text->caption.text);
}

static void draw_meter(Canvas *canvas, Rect line, const PanelLine *meter)
{
    const int columns = int_min(METER_COLUMNS, line.width);
    const int filled = (int)(meter->share * columns + 0.5);
    for (int x = 0; x < columns; x++)
        canvas_put(canvas, line.x + x, line.y, pen(x < filled ? meter->caption.role : ROLE_FAINT),
                   x < filled ? U'━' : U'─');
}

/* Draws a number, in large digits if `large` and they fit. Returns the rows that it takes. */
static int draw_number(Canvas *canvas, Rect line, const PanelLine *number, bool large)
{
    const Role role = number->caption.role;
    const Rect box = {line.x, line.y + 1, line.width, large ? LETTERING_ROWS : 0};
    PanelLine small = *number;
    scene_caption(&small.caption, role, "%d", number->number);
    if (!lettering_draw(canvas, box, role, small.caption.text, false)) {
        draw_panel_text(canvas, line, &small, STYLE_NORMAL);
        return 1;
    }
    const int indent = lettering_of(small.caption.text).width + 2;
    canvas_text(canvas, line.x, line.y, line.width, pen(ROLE_FAINT), number->name);
    canvas_text(canvas, box.x + indent, box.y + 1, box.width - indent, pen(ROLE_FUEL),
                number->caption.text);
    return 1 + LETTERING_ROWS;
}

static void draw_panel(Canvas *canvas, Rect area, const Panel *panel, const Hints *hints)
{
    const Caption *footer = &panel->footer;
    const int bottom = area.y + area.height;
    Rect row = {area.x, area.y, area.width, 1};
    for (const PanelLine *line = panel->lines; line < panel->lines + panel->count && row.y < bottom;
         line++) {
        if (line->kind == LINE_NUMBER) {
            row.y += draw_number(canvas, row, line, area.height >= MIN_ROWS_FOR_NUMBERS);
        } else if (line->kind == LINE_METER && area.height >= MIN_ROWS_FOR_GAPS) {
            draw_meter(canvas, row, line);
            row.y++;
        } else if (line->caption.text[0] || area.height >= MIN_ROWS_FOR_GAPS) {
            const Style usual = line == panel->lines ? STYLE_BOLD : STYLE_NORMAL;
            draw_panel_text(canvas, row, line, line->kind == LINE_ALERT ? STYLE_REVERSE : usual);
            row.y++;
        }
    }
    /* A footer that is too long continues in the row below, beside the frame's corner. */
    const int footer_rows = footer->text[0] ? 1 + (utf8_width(footer->text) > area.width) : 0;
    if (bottom - footer_rows >= row.y)
        canvas_paragraph(canvas, (Rect){area.x, bottom - footer_rows, area.width, footer_rows + 1},
                         pen(footer->role), footer->text);
    const int below = footer_rows + (footer_rows > 0 && area.height >= MIN_ROWS_FOR_NUMBERS);
    hints_draw_column(canvas, (Rect){area.x, row.y + 1, area.width, bottom - below - row.y - 1},
                      hints);
}

/* Returns whether the box, or a cell next to it, shows the world point. */
static bool covers(Rect arena, Rect box, Vec point)
{
    const Vec top_left = raster_point(arena, box.x - 1, box.y - 1);
    const Vec bottom_right = raster_point(arena, box.x + box.width, box.y + box.height);
    return point.x > top_left.x && point.x < bottom_right.x && point.y < top_left.y &&
           point.y > bottom_right.y;
}

/* Counts the things that a banner in `box` would hide from the player. */
static int count_hidden(Rect arena, Rect box, const Scene *scene)
{
    int hidden = FOCUS_WEIGHT * covers(arena, rect_grown(box, 1), scene->focus);
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++)
        hidden += shape->kind >= SHAPE_GLYPH && covers(arena, box, shape->at);
    return hidden;
}

/* Moves the box to the top or the bottom of the arena, whichever hides less. A banner with a
 * headline ignores the shapes, so that it does not jump while they move behind it. */
static Rect place_banner(Rect arena, Rect box, const Scene *scene)
{
    const bool inset = arena.height >= MIN_ROWS_FOR_BANNER_FRAME && !scene->banner_at_edge;
    const int margin = inset ? (arena.height - 2 * box.height) / 5 : 0;
    Rect top = box;
    Rect bottom = box;
    top.y = arena.y + int_max(margin, 0);
    bottom.y = arena.y + arena.height - box.height - int_max(margin, 0);
    if (scene->headline[0])
        return scene->focus.y > 0.5 ? bottom : top;
    return count_hidden(arena, bottom, scene) < count_hidden(arena, top, scene) ? bottom : top;
}

static void draw_banner(Canvas *canvas, Rect arena, const Scene *scene)
{
    const Caption *title = &scene->banner[0];
    const bool framed = arena.height >= MIN_ROWS_FOR_BANNER_FRAME;
    const bool large = scene->headline[0] && arena.height >= MIN_ROWS_FOR_HEADLINE &&
                       canvas->look->charset == CHARSET_ALL;
    const int headline_rows = large ? 1 + LETTERING_ROWS : 0;
    int width = large ? int_min(lettering_of(scene->headline).width + 2, arena.width - 4) : 0;
    for (int i = 0; i < scene->banner_count; i++)
        width = int_max(width, utf8_width(scene->banner[i].text) + 2 * (framed && i == 0));
    Rect box = {.width = int_min(width + 4, canvas->width),
                .height = scene->banner_count + headline_rows + framed};
    box.x = int_clamp(arena.x + (arena.width - box.width) / 2, 0, canvas->width - box.width);
    box = place_banner(arena, box, scene);
    canvas_fill(canvas, box, canvas->look->palette.background);
    if (framed)
        canvas_frame(canvas, box, title->role);
    canvas_title(canvas, box, bold(title->role), title->text);
    if (large)
        lettering_draw(canvas, (Rect){box.x + 2, box.y + 2, box.width - 4, LETTERING_ROWS},
                       title->role, scene->headline, true);
    for (int i = 1; i < scene->banner_count; i++)
        canvas_centre(canvas, (Rect){box.x + 1, box.y + headline_rows + i, box.width - 2, 1},
                      pen(scene->banner[i].role), scene->banner[i].text);
}

Rect game_layout_square(Rect area, double cell_aspect)
{
    const int rows = int_max(0, int_min(area.height, (int)((area.width + 0.49) / cell_aspect)));
    const int columns = (int)lround(rows * cell_aspect);
    return (Rect){area.x + (area.width - columns) / 2, area.y + (area.height - rows) / 2, columns,
                  rows};
}

/* Returns the smallest rectangle that contains both. */
static Rect rect_union(Rect a, Rect b)
{
    const int x = int_min(a.x, b.x);
    const int y = int_min(a.y, b.y);
    return (Rect){x, y, int_max(a.x + a.width, b.x + b.width) - x,
                  int_max(a.y + a.height, b.y + b.height) - y};
}

/* Returns whether the arena between the panels is nearly as large as it would be without them. */
static bool has_room_for_panels(int width, int height, Rect between_panels, double cell_aspect)
{
    /* Narrow cells make the arena smaller, and never take the panels away. */
    const double aspect = lesser(cell_aspect, USUAL_CELL_ASPECT);
    const int rows_with = game_layout_square(between_panels, aspect).height;
    const int rows_without = game_layout_square((Rect){1, 1, width - 2, height - 2}, aspect).height;
    const int max_lost_rows = width >= USUAL_WIDTH && cell_aspect > aspect ? height / 5 : 1;
    return rows_with > 0 && rows_with >= rows_without - max_lost_rows;
}

GameLayout game_layout_fit(int width, int height, double cell_aspect)
{
    const int side = 1 + PANEL_GAP + MIN_PANEL_WIDTH;
    const Rect between_panels = {side, 1, width - 2 * side, height - 2};
    const bool panels = has_room_for_panels(width, height, between_panels, cell_aspect);
    const Rect area = panels ? between_panels : (Rect){1, 2, width - 2, height - 3};
    const Rect arena = game_layout_square(area, cell_aspect);
    const Rect middle = rect_union(arena, game_layout_square(area, USUAL_CELL_ASPECT));
    const int panel_width = int_clamp(middle.x - 2 - PANEL_GAP, MIN_PANEL_WIDTH, MAX_PANEL_WIDTH);
    return (GameLayout){arena, middle, panels ? panel_width : 0};
}

void game_layout_draw_arena(Canvas *canvas, Rect arena, const Scene *scene)
{
    backdrop_draw(canvas, arena);
    raster_draw(canvas, arena, scene);
    canvas_frame(canvas, rect_grown(arena, 1), scene->frame);
    /* A long title overhangs an arena that wide cells have made narrow. */
    const int usual_width = (int)(arena.height * USUAL_CELL_ASPECT);
    const int overhang = int_max(0, usual_width - arena.width) / 2;
    if (scene->title.text[0])
        canvas_title(canvas, (Rect){arena.x - overhang, arena.y - 1, arena.width + 2 * overhang, 1},
                     pen(scene->title.role), scene->title.text);
    if (scene->banner_count > 0)
        draw_banner(canvas, arena, scene);
}

void game_layout_draw_bar(Canvas *canvas, Rect line, const Scene *scene, const Hints *bar)
{
    if (scene->advice.text[0] && scene->banner_count == 0)
        canvas_title(canvas, line, pen(scene->advice.role), scene->advice.text);
    else
        hints_draw_bar(canvas, line, bar);
}

/* Draws the gist of both panels on one line, for a window that has no room for them. */
static void draw_status_line(Canvas *canvas, int y, int middle_width, const Scene *scene)
{
    const int width = int_min(canvas->width, int_max(middle_width + 2, LAYOUT_MIN_WIDTH));
    const int x = (canvas->width - width) / 2;
    const Caption *left = &scene->left.brief;
    const Caption *right = &scene->right.brief;
    const int used = canvas_text(canvas, x, y, width, pen(left->role), left->text);
    const int length = int_min(utf8_width(right->text), width - used - 1);
    canvas_text(canvas, x + width - length, y, length, pen(right->role), right->text);
}

void game_layout_draw(Canvas *canvas, const Scene *scene, const LayoutHints *hints)
{
    const GameLayout layout =
        game_layout_fit(canvas->width, canvas->height, canvas->look->cell_aspect);
    const Rect arena = layout.arena;
    const Rect middle = layout.middle;
    Rect bar_line = {middle.x, arena.y + arena.height, middle.width, 1};
    Hints bar = hints->bar;
    if (layout.panel_width > 0) {
        Rect area = {middle.x - 1 - PANEL_GAP - layout.panel_width, middle.y, layout.panel_width,
                     middle.height};
        draw_panel(canvas, area, &scene->left, &hints->left);
        area.x = middle.x + middle.width + 1 + PANEL_GAP;
        draw_panel(canvas, area, &scene->right, &hints->right);
    } else {
        draw_status_line(canvas, arena.y - 2, middle.width, scene);
        for (int i = 0; i < hints->left.count; i++)
            hints_add(&bar, hints->left.items[i].keys, hints->left.items[i].label);
    }
    if (layout.panel_width == 0 || middle.width < LAYOUT_MIN_WIDTH)
        bar_line = (Rect){0, bar_line.y, canvas->width, 1};
    game_layout_draw_arena(canvas, arena, scene);
    game_layout_draw_bar(canvas, bar_line, scene, &bar);
    canvas->bell = scene->bell;
}
