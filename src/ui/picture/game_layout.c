#include "ui/picture/game_layout.h"

#include "text/utf8.h"
#include "ui/picture/backdrop.h"
#include "ui/picture/banner.h"
#include "ui/picture/lettering.h"
#include "ui/picture/pages.h"
#include "ui/picture/panel.h"
#include "ui/picture/raster.h"

enum {
    MIN_PANEL_WIDTH = 15, /* a mission's goals are wrapped to this many columns, mark included */
    MAX_PANEL_WIDTH = 20,
    PANEL_GAP = 1, /* the columns between a panel and the arena's frame */
    USUAL_WIDTH = 80,
    BAR_HINTS_IN_PLAY = 3,
};

/* The rows of each panel that lie free between its lines and its hints. */
typedef struct {
    Rect left, right;
} SpareRows;

/* Every banner but an instruction says why play has stopped. */
static bool is_at_rest(const Scene *scene)
{
    return scene->at_rest || (scene->banner_count > 0 && !scene->banner_instructs);
}

/* Draws a panel, and returns its spare rows. */
static Rect draw_panel(Canvas *canvas, Rect area, const Scene *scene, const Panel *panel,
                       Hints hints)
{
    const Caption *footer = &panel->footer;
    const int bottom = area.y + area.height;
    Rect spare = panel_draw(canvas, area, panel, is_at_rest(scene) ? PANEL_AT_REST : PANEL_IN_PLAY);
    /* A footer that is too long continues in the row below, beside the frame's corner. */
    const int footer_rows = footer->text[0] ? 1 + (utf8_width(footer->text) > area.width) : 0;
    if (footer_rows <= spare.height)
        canvas_paragraph(canvas, (Rect){area.x, bottom - footer_rows, area.width, footer_rows + 1},
                         pen(footer->role), footer->text);
    const int gap = spare.y > area.y;
    spare.y += gap;
    spare.height -= gap + footer_rows + (footer_rows > 0 && area.height >= MIN_ROWS_FOR_NUMBERS);
    hints.quiet = !is_at_rest(scene);
    hints_draw_column(canvas, spare, &hints);
    spare.height -= hints.count + (hints.count > 0);
    return spare;
}

/* Returns that many rows of the panel: the first of the spare ones, or else the panel's last. */
static Rect rows_in_panel(Rect spare, Rect middle, int rows)
{
    return (Rect){spare.x, int_min(spare.y, middle.y + middle.height - rows), spare.width, rows};
}

/* Draws both panels, with the countdown in the right one. */
static SpareRows draw_panels(Canvas *canvas, const GameLayout *layout, const Scene *scene,
                             const LayoutHints *hints)
{
    const Rect middle = layout->middle;
    const int width = layout->panel_width;
    const Rect left = {middle.x - 1 - PANEL_GAP - width, middle.y, width, middle.height};
    const Rect right = {middle.x + middle.width + 1 + PANEL_GAP, middle.y, width, middle.height};
    SpareRows spare;
    spare.left = draw_panel(canvas, left, scene, &scene->left, hints->left);
    spare.right = draw_panel(canvas, right, scene, &scene->right, hints->right);
    if (scene->countdown > 0) {
        const int rows = int_clamp(spare.right.height, DIGIT_MIN_ROWS, DIGIT_MAX_ROWS);
        const Rect area = rows_in_panel(spare.right, middle, rows);
        canvas_fill(canvas, area, COLOR_DEFAULT);
        lettering_draw_digit(canvas, area, ROLE_ACCENT, scene->countdown);
        spare.right.height = 0;
    }
    return spare;
}

static void draw_title(Canvas *canvas, Rect arena, Pen pen, const char *text)
{
    /* A long title overhangs an arena that wide cells have made narrow. */
    const int usual_width = (int)(arena.height * USUAL_CELL_ASPECT);
    const int overhang = int_max(0, usual_width - arena.width) / 2;
    if (text[0])
        canvas_title(canvas, (Rect){arena.x - overhang, arena.y - 1, arena.width + 2 * overhang, 1},
                     pen, text);
}

/* Says on the arena's frame too that play has stopped, since that is where the player looks. */
static void mark_stop(Canvas *canvas, Rect arena, const Scene *scene)
{
    const Caption *why = &scene->banner[0];
    Caption title;
    scene_caption(&title, why->role, "%s · %s", scene->title.text, why->text);
    if (!scene->title.text[0] || utf8_width(title.text) + 2 > arena.width)
        title = scene->title;
    canvas_edges(canvas, rect_grown(arena, 1), why->role, scene->edges);
    draw_title(canvas, arena, (Pen){why->role, STYLE_REVERSE}, title.text);
}

/* Returns false, and draws nothing, if no panel can hold the banner. */
static bool draw_banner_in_panel(Canvas *canvas, const GameLayout *layout, SpareRows spare,
                                 const Scene *scene)
{
    const Rect middle = layout->middle;
    const int rows = banner_rows_in_panel(scene, layout->panel_width);
    if (layout->panel_width == 0 || rows > middle.height)
        return false;
    /* An instruction belongs under a mission's goals, unless the left panel has made way for it. */
    const bool prefers_right = scene->banner_instructs && scene->left.count > 0;
    const bool on_right = rows <= spare.right.height && (prefers_right || rows > spare.left.height);
    Rect area = rows_in_panel(on_right ? spare.right : spare.left, middle, rows);
    if (!on_right && rows > spare.left.height) /* it replaces all the hints, and then lines */
        area.height = middle.y + middle.height - area.y;
    banner_draw_in_panel(canvas, area, scene);
    if (!scene->banner_instructs)
        mark_stop(canvas, layout->arena, scene);
    return true;
}

/* Draws the banner in a panel or above the arena, and returns false if neither has room. */
static bool draw_banner_outside(Canvas *canvas, const GameLayout *layout, SpareRows spare,
                                const Scene *scene)
{
    const Rect above = {0, 0, canvas->width,
                        (layout->panel_width > 0 ? layout->middle : layout->arena).y};
    if (banner_suits_panel(scene, layout->panel_width) &&
        draw_banner_in_panel(canvas, layout, spare, scene))
        return true;
    return banner_draw_in_rows(canvas, above, scene) ||
           (scene->banner_instructs && draw_banner_in_panel(canvas, layout, spare, scene));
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

void game_layout_draw_bare_arena(Canvas *canvas, Rect arena, const Scene *scene)
{
    backdrop_draw(canvas, arena);
    raster_draw(canvas, arena, scene);
    canvas_edges(canvas, rect_grown(arena, 1),
                 scene->frame == ROLE_FAINT ? backdrop_role(scene) : scene->frame, scene->edges);
    draw_title(canvas, arena,
               (Pen){scene->title.role, scene->countdown > 0 ? STYLE_REVERSE : STYLE_NORMAL},
               scene->title.text);
}

void game_layout_draw_arena(Canvas *canvas, Rect arena, const Scene *scene)
{
    game_layout_draw_bare_arena(canvas, arena, scene);
    if (scene->banner_count > 0)
        banner_draw_over(canvas, arena, scene);
}

void game_layout_draw_bar(Canvas *canvas, Rect line, const Scene *scene, const Hints *bar)
{
    Hints hints = *bar;
    hints.quiet = !is_at_rest(scene);
    canvas->notice_area = (Rect){0, line.y, canvas->width, canvas->height - line.y};
    if (scene->advice.text[0] && (scene->banner_count == 0 || scene->banner_instructs))
        canvas_title(canvas, line, pen(scene->advice.role), scene->advice.text);
    else
        hints_draw_bar(canvas, line, &hints);
}

/* For a window that has no room for panels: draws their gist on one line above the arena, and their
 * prose in whatever room there is beside it or below it. */
static void draw_without_panels(Canvas *canvas, const GameLayout *layout, const Scene *scene)
{
    const Rect arena = layout->arena;
    const int width = int_min(canvas->width, int_max(layout->middle.width + 2, LAYOUT_MIN_WIDTH));
    const int right = arena.x + arena.width + 1;
    const int below = arena.y + arena.height + 1;
    const Rect foot = {0, below, canvas->width, canvas->height - below};
    panel_draw_briefs(canvas, (Rect){(canvas->width - width) / 2, arena.y - 2, width, 1}, scene);
    /* A result is wider than the arena, and lies at the end that is further from the focus. */
    const int covered = scene->headline[0] ? scene->banner_count + 1 : 0;
    const Rect left_margin = {0, arena.y + (scene->focus.y > 0.5 ? 0 : covered), arena.x - 1,
                              arena.height - covered};
    const Rect right_margin = {right, left_margin.y, canvas->width - right, left_margin.height};
    panel_draw_prose(canvas, left_margin, foot.height > 1 ? foot : right_margin, scene);
}

static void draw_choice(Canvas *canvas, const Scene *scene, const LayoutHints *hints)
{
    Hints bar = hints->choice;
    for (int i = 0; i < hints->bar.count; i++)
        hints_add(&bar, hints->bar.items[i].keys, hints->bar.items[i].label);
    for (int i = 0; hints->choice.count == 0 && i < hints->left.count; i++) /* a watcher's keys */
        hints_add(&bar, hints->left.items[i].keys, hints->left.items[i].label);
    pages_draw_cards(canvas, scene, &bar);
    if (scene->banner_count > 0 && !scene->shows_notes &&
        !banner_draw_in_rows(canvas, (Rect){0, 0, canvas->width, 1 + scene->banner_instructs},
                             scene))
        banner_draw_over(canvas, (Rect){0, 0, canvas->width, canvas->height}, scene);
}

static void draw_play(Canvas *canvas, const Scene *scene, const LayoutHints *hints)
{
    const GameLayout layout =
        game_layout_fit(canvas->width, canvas->height, canvas->look->cell_aspect);
    const Rect arena = layout.arena;
    const Rect middle = layout.middle;
    Rect bar_line = {middle.x, arena.y + arena.height, middle.width, 1};
    Hints bar = hints->bar;
    SpareRows spare = {0};
    game_layout_draw_bare_arena(canvas, arena, scene);
    if (!is_at_rest(scene))
        bar.count = int_min(bar.count, BAR_HINTS_IN_PLAY);
    if (layout.panel_width > 0) {
        spare = draw_panels(canvas, &layout, scene, hints);
    } else {
        draw_without_panels(canvas, &layout, scene);
        for (int i = 0; i < hints->left.count; i++)
            hints_add(&bar, hints->left.items[i].keys, hints->left.items[i].label);
    }
    if (layout.panel_width == 0 || middle.width < LAYOUT_MIN_WIDTH)
        bar_line = (Rect){0, bar_line.y, canvas->width, 1};
    if (scene->banner_count > 0 && !scene->shows_notes &&
        (scene->headline[0] || !draw_banner_outside(canvas, &layout, spare, scene)))
        banner_draw_over(canvas, arena, scene);
    game_layout_draw_bar(canvas, bar_line, scene, &bar);
}

void game_layout_draw(Canvas *canvas, const Scene *scene, const LayoutHints *hints)
{
    if (scene->choice.count > 0)
        draw_choice(canvas, scene, hints);
    else
        draw_play(canvas, scene, hints);
    if (scene->shows_notes)
        pages_draw_notes(canvas, scene);
    canvas->bell = scene->bell;
    canvas->sparse = scene->sparse;
}
