#include "ui/picture/game_layout.h"

#include "text/utf8.h"
#include "ui/picture/backdrop.h"
#include "ui/picture/banner.h"
#include "ui/picture/panel.h"
#include "ui/picture/raster.h"

enum { NARROWEST_PANEL = 14, WIDEST_PANEL = 20, PANEL_GAP = 1, USUAL_WIDTH = 80 };

Rect game_layout_square(Rect area, double cell_aspect)
{
    const int rows = int_max(0, int_min(area.height, (int)((area.width + 0.49) / cell_aspect)));
    const int columns = (int)lround(rows * cell_aspect);
    return (Rect){area.x + (area.width - columns) / 2, area.y + (area.height - rows) / 2, columns,
                  rows};
}

GameLayout game_layout_fit(int width, int height, double cell_aspect)
{
    const int side = 1 + PANEL_GAP + NARROWEST_PANEL;
    const Rect largest = game_layout_square((Rect){1, 1, width - 2, height - 2}, cell_aspect);
    const Rect between =
        game_layout_square((Rect){side, 1, width - 2 * side, height - 2}, cell_aspect);
    /* Narrow cells would crowd the panels out of the usual window; they are worth a few rows. */
    const int spared = width >= USUAL_WIDTH && cell_aspect > USUAL_CELL_ASPECT ? height / 5 : 0;
    if (between.height > 0 && between.height >= largest.height - spared)
        return (GameLayout){between,
                            int_clamp(between.x - 2 - PANEL_GAP, NARROWEST_PANEL, WIDEST_PANEL)};
    return (GameLayout){game_layout_square((Rect){1, 2, width - 2, height - 3}, cell_aspect)};
}

void game_layout_draw_arena(Canvas *canvas, Rect arena, const Scene *scene)
{
    backdrop_draw(canvas, arena);
    raster_draw(canvas, arena, scene);
    canvas_frame(canvas, rect_grown(arena, 1), scene->frame);
    if (scene->title.text[0])
        canvas_title(canvas, (Rect){arena.x, arena.y - 1, arena.width, 1}, pen(scene->title.role),
                     scene->title.text);
    if (scene->banner_count > 0)
        banner_draw(canvas, arena, scene);
}

void game_layout_draw_bar(Canvas *canvas, Rect line, const Scene *scene, const Hints *bar)
{
    if (scene->advice.text[0] && scene->banner_count == 0)
        canvas_title(canvas, line, pen(scene->advice.role), scene->advice.text);
    else
        hints_draw_bar(canvas, line, bar);
}

static void draw_status_line(Canvas *canvas, Rect arena, const Scene *scene)
{
    const int width = int_min(canvas->width, int_max(arena.width + 2, LAYOUT_MIN_WIDTH));
    const int x = (canvas->width - width) / 2;
    const Caption *left = &scene->left.brief;
    const Caption *right = &scene->right.brief;
    const int used = canvas_text(canvas, x, arena.y - 2, width, pen(left->role), left->text);
    const int length = int_min(utf8_length(right->text), width - used - 1);
    canvas_text(canvas, x + width - length, arena.y - 2, length, pen(right->role), right->text);
}

void game_layout_draw(Canvas *canvas, const Scene *scene, const LayoutHints *hints)
{
    const GameLayout layout =
        game_layout_fit(canvas->width, canvas->height, canvas->look->cell_aspect);
    const Rect arena = layout.arena;
    Rect bar_line = {arena.x, arena.y + arena.height, arena.width, 1};
    Hints bar = hints->bar;
    if (layout.panel_width > 0) {
        Rect area = {arena.x - 1 - PANEL_GAP - layout.panel_width, arena.y, layout.panel_width,
                     arena.height};
        panel_draw(canvas, area, &scene->left, &hints->left);
        area.x = arena.x + arena.width + 1 + PANEL_GAP;
        panel_draw(canvas, area, &scene->right, &hints->right);
    } else {
        draw_status_line(canvas, arena, scene);
        for (int i = 0; i < hints->left.count; i++)
            hints_add(&bar, hints->left.items[i].keys, hints->left.items[i].label);
    }
    if (layout.panel_width == 0 || arena.width < LAYOUT_MIN_WIDTH)
        bar_line = (Rect){0, bar_line.y, canvas->width, 1};
    game_layout_draw_arena(canvas, arena, scene);
    game_layout_draw_bar(canvas, bar_line, scene, &bar);
    canvas->bell = scene->bell;
}
