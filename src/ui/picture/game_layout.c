#include "ui/picture/game_layout.h"

#include "text/utf8.h"
#include "ui/picture/raster.h"

enum { NARROWEST_PANEL = 14, WIDEST_PANEL = 20, PANEL_GAP = 1, ROOMY_ROWS = 16 };

GameLayout game_layout_fit(int width, int height)
{
    /* A cell is about twice as high as it is wide. */
    int rows = int_max(0, int_min(height - 2, (width - 2) / 2));
    const int spare = (width - 2 * rows - 2) / 2 - PANEL_GAP;
    const int panel =
        spare >= NARROWEST_PANEL ? int_clamp(spare - 1, NARROWEST_PANEL, WIDEST_PANEL) : 0;
    const int status_rows = panel ? 0 : 1;
    rows = int_max(0, int_min(rows, height - 2 - status_rows));
    return (GameLayout){{width / 2 - rows, (height - rows + status_rows) / 2, 2 * rows, rows},
                        panel};
}

static void draw_banner(Canvas *canvas, Rect arena, const Scene *scene)
{
    const double high_up = 0.6;
    int width = 0;
    for (int i = 0; i < scene->banner_count; i++)
        width = int_max(width, utf8_length(scene->banner[i].text));
    /* In a small arena the frame's top and bottom would hide too much. */
    const int border = arena.height >= ROOMY_ROWS;
    const int height = scene->banner_count + 2 * border;
    const int margin = border * arena.height / 10;
    Rect box = {.width = int_min(width + 4, canvas->width), .height = height};
    box.x = int_clamp(arena.x + (arena.width - box.width) / 2, 0, canvas->width - box.width);
    box.y = arena.y + (scene->focus.y > high_up ? arena.height - height - margin : margin);
    if (border)
        canvas_box(canvas, box, scene->banner[0].role);
    for (int i = 0; !border && i < box.width * height; i++)
        canvas_put(canvas, box.x + i % box.width, box.y + i / box.width, pen(ROLE_PLAIN), ' ');
    for (int i = 0; i < scene->banner_count; i++) {
        const Caption *line = &scene->banner[i];
        canvas_centre(canvas, (Rect){box.x + 1, box.y + border + i, box.width - 2, 1},
                      i == 0 ? bold(line->role) : pen(line->role), line->text);
    }
}

void game_layout_draw_arena(Canvas *canvas, Rect arena, const Scene *scene)
{
    canvas_box(canvas, (Rect){arena.x - 1, arena.y - 1, arena.width + 2, arena.height + 2},
               scene->wraps ? ROLE_FAINT : ROLE_PLAIN);
    raster_draw(canvas, arena, scene);
    if (scene->title.text[0]) {
        char title[SCENE_TEXT_SIZE + 2];
        utf8_format(title, sizeof title, " %s ", scene->title.text);
        canvas_centre(canvas, (Rect){arena.x, arena.y - 1, arena.width, 1}, pen(scene->title.role),
                      title);
    }
    if (scene->banner_count > 0)
        draw_banner(canvas, arena, scene);
}

static void draw_panel(Canvas *canvas, Rect area, const Panel *panel, const Hints *hints)
{
    const Caption *footer = &panel->footer;
    int y = area.y;
    for (int i = 0; i < panel->count && y < area.y + area.height; i++) {
        const Caption *line = &panel->lines[i];
        if (line->text[0] || area.height > SCENE_PANEL_LINES + 3)
            canvas_text(canvas, area.x, y++, area.width,
                        i == 0 ? bold(line->role) : pen(line->role), line->text);
    }
    const int bottom = area.y + area.height;
    /* A footer that is too long goes on in the row below, beside the frame's corner. */
    const int footer_rows = footer->text[0] ? 1 + (utf8_length(footer->text) > area.width) : 0;
    if (bottom - footer_rows >= y)
        canvas_paragraph(canvas, (Rect){area.x, bottom - footer_rows, area.width, footer_rows + 1},
                         pen(footer->role), footer->text);
    hints_draw_column(canvas, (Rect){area.x, y + 1, area.width, bottom - footer_rows - y - 1},
                      hints);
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
    const GameLayout layout = game_layout_fit(canvas->width, canvas->height);
    const Rect arena = layout.arena;
    Rect bar_line = {arena.x, arena.y + arena.height, arena.width, 1};
    Hints bar = hints->bar;
    if (layout.panel_width > 0) {
        Rect area = {arena.x - 1 - PANEL_GAP - layout.panel_width, arena.y, layout.panel_width,
                     arena.height};
        draw_panel(canvas, area, &scene->left, &hints->left);
        area.x = arena.x + arena.width + 1 + PANEL_GAP;
        draw_panel(canvas, area, &scene->right, &hints->right);
    } else {
        draw_status_line(canvas, arena, scene);
        for (int i = 0; i < hints->left.count; i++)
            hints_add(&bar, hints->left.items[i].keys, hints->left.items[i].label);
    }
    if (layout.panel_width == 0 || arena.width < LAYOUT_MIN_WIDTH)
        bar_line = (Rect){0, bar_line.y, canvas->width, 1};
    game_layout_draw_arena(canvas, arena, scene);
    hints_draw_bar(canvas, bar_line, &bar);
}
