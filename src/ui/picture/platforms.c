#include "ui/picture/platforms.h"

#include "engine/angle.h"
#include "ui/picture/blocks.h"
#include "ui/picture/solid.h"

#include <stdlib.h>

enum { PATTERN_LENGTH = 4, PATTERN_WIDTH = 3, ZIGZAG_DOTS = 5 };

/* Of each stroke, in dots: along the spring, and to either side of it. */
#define ZIGZAG_STEP 2.1
#define ZIGZAG_HEIGHT 2.0

#define BAR_LIGHT 0.67
#define BED_SHARE 0.25 /* of its own colour, in the cells behind a pattern */

/* Rows of dots, which repeat along a platform. The middle row is the platform's own line. */
static const struct {
    const char *rows[PATTERN_WIDTH];
    char ascii_char;
} PATTERNS[] = {
    [SHAPE_PLATFORM] = {{"    ", "####", "####"}},
    [SHAPE_ICE] = {{"####", "    ", "####"}, '~'},
    [SHAPE_SPRING] = {{"  # ", " # #", "#   "}, 'Z'},
    [SHAPE_GLUE] = {{"# # ", "####", "# # "}, '%'},
};

/* A platform as whole steps along the axis in which it is longer. */
typedef struct {
    Vec from, to; /* in steps */
    bool upright;
    int count;
} Run;

static Run run_of(const Viewport *view, const Shape *shape, Dot step)
{
    const Vec from = dots_place(view, shape, 1);
    const Vec to = dots_place(view, &(Shape){.at = vec_add(shape->at, shape->along)}, 1);
    Run run = {{from.x / step.x, from.y / step.y}, {to.x / step.x, to.y / step.y}};
    const Dot first = dots_at(run.from);
    const Dot last = dots_at(run.to);
    run.upright = abs(last.y - first.y) > abs(last.x - first.x);
    run.count = int_max(abs(last.x - first.x), abs(last.y - first.y));
    return run;
}

static Dot run_step(const Run *run, int index)
{
    const double share = (double)index / int_max(1, run->count);
    const Dot first = dots_at(run->from);
    const Dot last = dots_at(run->to);
    Dot dot = dots_at(vec_step(run->from, vec_sub(run->to, run->from), share));
    if (run->upright)
        dot.y = first.y + (last.y < first.y ? -index : index);
    else
        dot.x = first.x + (last.x < first.x ? -index : index);
    return dot;
}

/* One character thick, so that the gaps between platforms look as wide as they are. */
static void draw_characters(Brush brush, const Shape *shape)
{
    const Run run = run_of(brush.view, shape, (Dot){DOTS_ACROSS, DOTS_DOWN});
    brush.ascii_char = PATTERNS[shape->kind].ascii_char;
    if (!brush.ascii_char)
        brush.ascii_char = "=/|\\"[angle_octant(shape->along) % 4];
    for (int i = 0; i <= run.count; i++) {
        const Dot cell = run_step(&run, i);
        dots_glyph(&brush, (Dot){cell.x * DOTS_ACROSS, cell.y * DOTS_DOWN}, 0, STYLE_NORMAL);
    }
}

/* On a painted arena, braille alone would look thin beside the solid things. */
static void plot_on_bed(const Brush *brush, Dot dot)
{
    const Palette *palette = &brush->view->canvas->look->palette;
    const Theme *theme = &palette->theme;
    Cell *cell = dots_cell(brush->view, dot);
    dots_plot(brush, dot);
    if (cell && (palette->background & COLOR_DIRECT))
        cell->back =
            COLOR_DIRECT | rgb_mix(theme->background, theme->roles[brush->role].painted, BED_SHARE);
}

static void draw_pattern(const Brush *brush, const Shape *shape)
{
    const Rect area = brush->view->area;
    const Run run = run_of(brush->view, shape, (Dot){1, 1});
    for (int i = 0; i <= run.count; i++) {
        Dot dot = run_step(&run, i);
        /* Along a wall, half of the pattern would be outside. */
        if (run.upright)
            dot.x = int_max(1, int_min(dot.x, area.width * DOTS_ACROSS - 2));
        else
            dot.y = int_max(1, int_min(dot.y, area.height * DOTS_DOWN - 2));
        if (shape->along.y == 0) /* within one row of cells */
            dot.y += int_clamp(dot.y % DOTS_DOWN, 1, DOTS_DOWN - 2) - dot.y % DOTS_DOWN;
        const int phase = int_wrap(run.upright ? dot.y : dot.x, PATTERN_LENGTH);
        for (int row = 0; row < PATTERN_WIDTH; row++)
            if (PATTERNS[shape->kind].rows[row][phase] != ' ')
                plot_on_bed(brush, run.upright ? (Dot){dot.x + row - 1, dot.y}
                                               : (Dot){dot.x, dot.y + row - 1});
    }
}

/* On a slope, the steps of the slope would cancel those of the pattern. */
static void draw_zigzag(const Brush *brush, const Shape *shape)
{
    const Vec from = dots_place(brush->view, shape, 1);
    const Vec along = dots_offset(brush->view, shape->along);
    const Vec aside = vec_scale(vec_left(vec_unit(along)), ZIGZAG_HEIGHT);
    const int count = 1 + (int)(vec_length(along) / ZIGZAG_STEP);
    for (int i = 0; i < count; i++) {
        const double side = i % 2 ? 1 : -1;
        const Vec start = vec_step(vec_step(from, along, (double)i / count), aside, side);
        const Vec stroke = vec_step(vec_scale(along, 1.0 / count), aside, -2 * side);
        for (int j = 0; j < ZIGZAG_DOTS; j++)
            plot_on_bed(brush, dots_at(vec_step(start, stroke, (double)j / ZIGZAG_DOTS)));
    }
}

/* Quadrants, since the finer blocks cannot float in the middle of a cell. Those of two platforms
 * in one cell add up. */
static void put_quadrant(const Brush *brush, Dot dot)
{
    const Palette *palette = &brush->view->canvas->look->palette;
    Cell *cell = dots_cell(brush->view, dot);
    if (!cell)
        return;
    const unsigned quadrant =
        1U << (int_wrap(dot.x, DOTS_ACROSS) + int_wrap(dot.y, DOTS_DOWN) / 2 * 2);
    /* Any other solid has a rank. */
    const unsigned quadrants = quadrant | (cell->rank == 0 ? blocks_quadrants_in(cell->code) : 0);
    dots_uncover(cell);
    blocks_put(cell, blocks_of_quadrants(quadrants),
               palette_shade(palette, brush->role, BAR_LIGHT));
    cell->layer = LAYER_SOLID;
}

static void draw_bar(const Brush *brush, const Shape *shape)
{
    const Run run = run_of(brush->view, shape, (Dot){1, 1});
    for (int i = 0; i <= run.count; i++) {
        const Dot dot = run_step(&run, i);
        put_quadrant(brush, dot);
        if (run.upright) /* a quadrant is twice as high as it is wide */
            put_quadrant(brush, (Dot){dot.x - 1, dot.y});
    }
}

/* A ring round a stud, which no mine looks like. It keeps to the grid, so that all are alike. */
static void draw_bumper(Brush brush, const Shape *shape)
{
    const Viewport *view = brush.view;
    const Dot dot = dots_at(dots_place(view, shape, 1));
    const Vec centre = {dot.x - int_wrap(dot.x, DOTS_ACROSS) + DOTS_ACROSS / 2.0,
                        dot.y - int_wrap(dot.y, DOTS_DOWN) + DOTS_DOWN / 2.0};
    const double radius = clamp(shape->radius, 0, 1);
    const int count = 8 * (int)(1 + radius * view->area.height * DOTS_DOWN);
    if (view->canvas->look->detail.rich) {
        const Polygon outline = polygon_of(view, shape);
        solid_draw(view, shape, centre, &outline);
    }
    for (int i = 0; !view->canvas->look->detail.rich && i < count; i++) {
        const Vec outwards = angle_direction(360.0 * (i + 0.5) / count);
        const bool side = fabs(outwards.x) > 0.9;
        brush.ascii_char = ")-(-"[side ? 2 * (outwards.x < 0) : 1];
        if (side || fabs(outwards.x) < 0.6 || !canvas_is_ascii(view->canvas))
            dots_plot(&brush,
                      dots_at(vec_add(centre, dots_offset(view, vec_scale(outwards, radius)))));
    }
    brush.ascii_char = 'O';
    brush.layer = LAYER_LABEL;
    dots_glyph(&brush, dot, U'○', view->canvas->look->detail.rich ? STYLE_REVERSE : STYLE_BOLD);
}

void platforms_draw(const Viewport *view, const Shape *shape)
{
    /* A patch of another surface hides the plain platform that it lies on. */
    const bool patch = shape->kind != SHAPE_PLATFORM && shape->kind != SHAPE_BUMPER;
    const Brush brush = {view, patch ? LAYER_LABEL : LAYER_BODY, shape->role, 1};
    if (shape->kind == SHAPE_BUMPER)
        draw_bumper(brush, shape);
    else if (canvas_is_ascii(view->canvas))
        draw_characters(brush, shape);
    else if (shape->kind == SHAPE_PLATFORM && view->canvas->look->detail.rich)
        draw_bar(&brush, shape);
    else if (shape->kind == SHAPE_SPRING && shape->along.x != 0 && shape->along.y != 0)
        draw_zigzag(&brush, shape);
    else
        draw_pattern(&brush, shape);
}
