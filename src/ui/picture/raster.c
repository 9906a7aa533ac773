#include "ui/picture/raster.h"

#include "engine/angle.h"

#include "text/utf8.h"
#include "ui/picture/backdrop.h"
#include "ui/picture/blocks.h"
#include "ui/picture/bodies.h"
#include "ui/picture/figures.h"
#include "ui/picture/solid.h"
#include "ui/picture/zones.h"

#include <stdlib.h>

/* A ring with a larger radius, in world units, moves a row at a time: following every dot would
 * double the bytes of a frame. */
#define LARGE_RING_RADIUS 0.2

#define BOSS_RADIUS 0.06 /* a larger figure counts twice in a crowd */

/* Crowds are counted in rocks. A saucer or a ship, with its shots, costs the bytes of several. */
enum {
    CROWD = 18,
    DENSE_CROWD = 24,
    SAUCER_WEIGHT = 2,
    SHIP_WEIGHT = 5,
    LEAN_ENEMY_WEIGHT = 5,
    USUAL_ROWS = 22
};

enum { PATTERN_LENGTH = 4, PATTERN_WIDTH = 3, ZIGZAG_DOTS = 5 };

/* The size in dots of one stroke of a spring's zigzag: along the spring, and to either side. */
#define ZIGZAG_STEP 2.1
#define ZIGZAG_HEIGHT 2.0

#define BAR_LIGHT 0.67    /* the shade of a plain platform, from 0 to 1 */
#define SURFACE_TINT 0.25 /* how much of a surface's colour tints the cells behind it */

/* Each surface has its own pattern, since the terminal may have no colour. The rows of dots repeat
 * along a platform. The middle row is the platform's own line. */
static const struct {
    const char *rows[PATTERN_WIDTH];
    char ascii_char;
} PATTERNS[] = {
    [SHAPE_PLATFORM] = {{"    ", "####", "####"}},
    [SHAPE_ICE] = {{"####", "    ", "####"}, '~'},
    [SHAPE_SPRING] = {{"  # ", " # #", "#   "}, 'Z'},
    [SHAPE_GLUE] = {{"# # ", "####", "# # "}, '%'},
};

/* A platform's line on a grid of dots or cells, as whole steps along its longer axis. */
typedef struct {
    Vec from, to; /* in units of the grid */
    bool upright;
    int count;
} GridLine;

static GridLine grid_line_of(const Viewport *view, const Shape *shape, Dot step)
{
    const Vec from = dots_place(view, shape, 1);
    const Vec to = dots_place(view, &(Shape){.at = vec_add(shape->at, shape->along)}, 1);
    GridLine line = {{from.x / step.x, from.y / step.y}, {to.x / step.x, to.y / step.y}};
    const Dot first = dots_at(line.from);
    const Dot last = dots_at(line.to);
    line.upright = abs(last.y - first.y) > abs(last.x - first.x);
    line.count = int_max(abs(last.x - first.x), abs(last.y - first.y));
    return line;
}

static Dot grid_line_point(const GridLine *line, int index)
{
    const double share = (double)index / int_max(1, line->count);
    const Dot first = dots_at(line->from);
    const Dot last = dots_at(line->to);
    Dot dot = dots_at(vec_step(line->from, vec_sub(line->to, line->from), share));
    if (line->upright)
        dot.y = first.y + (last.y < first.y ? -index : index);
    else
        dot.x = first.x + (last.x < first.x ? -index : index);
    return dot;
}

/* Draws a platform in ASCII, one character thick, so that the gaps between platforms look as wide
 * as they are. */
static void draw_ascii_platform(Brush brush, const Shape *shape)
{
    const GridLine line = grid_line_of(brush.view, shape, (Dot){DOTS_ACROSS, DOTS_DOWN});
    brush.ascii_char = PATTERNS[shape->kind].ascii_char;
    if (!brush.ascii_char)
        brush.ascii_char = "=/|\\"[angle_octant(shape->along) % 4];
    for (int i = 0; i <= line.count; i++) {
        const Dot cell = grid_line_point(&line, i);
        dots_glyph(&brush, (Dot){cell.x * DOTS_ACROSS, cell.y * DOTS_DOWN}, 0, STYLE_NORMAL);
    }
}

/* Plots a dot and tints its cell: on a painted arena, braille alone would look thin beside the
 * solid things. */
static void plot_tinted(const Brush *brush, Dot dot)
{
    const Palette *palette = &brush->view->canvas->look->palette;
    const Theme *theme = &palette->theme;
    Cell *cell = dots_cell(brush->view, dot);
    dots_plot(brush, dot);
    if (cell && (palette->background & COLOR_DIRECT))
        cell->back = (COLOR_DIRECT |
                      rgb_mix(theme->background, theme->roles[brush->role].painted, SURFACE_TINT)) &
                     CELL_BACK;
}

static void draw_pattern(const Brush *brush, const Shape *shape)
{
    const Rect area = brush->view->area;
    const GridLine line = grid_line_of(brush->view, shape, (Dot){1, 1});
    for (int i = 0; i <= line.count; i++) {
        Dot dot = grid_line_point(&line, i);
        /* Along a wall, half of the pattern would be outside. */
        if (line.upright)
            dot.x = int_max(1, int_min(dot.x, area.width * DOTS_ACROSS - 2));
        else
            dot.y = int_max(1, int_min(dot.y, area.height * DOTS_DOWN - 2));
        if (shape->along.y == 0) /* keeps a level pattern within one row of cells */
            dot.y += int_clamp(dot.y % DOTS_DOWN, 1, DOTS_DOWN - 2) - dot.y % DOTS_DOWN;
        const int phase = int_wrap(line.upright ? dot.y : dot.x, PATTERN_LENGTH);
        for (int row = 0; row < PATTERN_WIDTH; row++)
            if (PATTERNS[shape->kind].rows[row][phase] != ' ')
                plot_tinted(brush, line.upright ? (Dot){dot.x + row - 1, dot.y}
                                                : (Dot){dot.x, dot.y + row - 1});
    }
}

/* Draws a sloping spring. The steps of the slope would cancel the steps of its usual pattern. */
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
            plot_tinted(brush, dots_at(vec_step(start, stroke, (double)j / ZIGZAG_DOTS)));
    }
}

/* Platforms use quadrants, since the finer blocks cannot lie in the middle of a cell. The quadrants
 * of two platforms in one cell add up. */
static void put_quadrant(const Brush *brush, Dot dot)
{
    const Palette *palette = &brush->view->canvas->look->palette;
    Cell *cell = dots_cell(brush->view, dot);
    if (!cell)
        return;
    const unsigned quadrant =
        1U << (int_wrap(dot.x, DOTS_ACROSS) + int_wrap(dot.y, DOTS_DOWN) / 2 * 2);
    /* Only a platform is a solid with a coverage of 0. */
    const unsigned quadrants =
        quadrant | (cell->coverage == 0 ? blocks_quadrants_in(cell->code) : 0);
    dots_uncover(brush->view, cell);
    blocks_put(cell, blocks_of_quadrants(quadrants),
               palette_shade(palette, brush->role, BAR_LIGHT));
    cell->layer = LAYER_SOLID;
}

static void draw_bar(const Brush *brush, const Shape *shape)
{
    const GridLine line = grid_line_of(brush->view, shape, (Dot){1, 1});
    for (int i = 0; i <= line.count; i++) {
        const Dot dot = grid_line_point(&line, i);
        put_quadrant(brush, dot);
        if (line.upright) /* a quadrant is twice as high as it is wide */
            put_quadrant(brush, (Dot){dot.x - 1, dot.y});
    }
}

/* Draws a ring round a stud, so that it differs from a mine. The ring is centred on a cell, so that
 * all bumpers look alike. */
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

static void draw_platform(const Viewport *view, const Shape *shape)
{
    /* A patch of another surface hides the plain platform that it lies on. */
    const bool patch = shape->kind != SHAPE_PLATFORM && shape->kind != SHAPE_BUMPER;
    const Brush brush = {view, patch ? LAYER_LABEL : LAYER_BODY, shape->role, 1};
    if (shape->kind == SHAPE_BUMPER)
        draw_bumper(brush, shape);
    else if (canvas_is_ascii(view->canvas))
        draw_ascii_platform(brush, shape);
    else if (shape->kind == SHAPE_PLATFORM && view->canvas->look->detail.rich)
        draw_bar(&brush, shape);
    else if (shape->kind == SHAPE_SPRING && shape->along.x != 0 && shape->along.y != 0)
        draw_zigzag(&brush, shape);
    else
        draw_pattern(&brush, shape);
}

/* A bold guide has squares of four dots, which lie in one cell and so cost no more. */
static void plot_guide(const Brush *brush, Dot dot, bool bold)
{
    for (int part = 0; part < (bold ? 4 : 1); part++)
        dots_plot(brush, (Dot){dot.x ^ (part & 1), dot.y ^ (part >> 1)});
}

static void draw_ring(const Brush *brush, const Shape *shape)
{
    const Viewport *view = brush->view;
    const double radius = clamp(shape->radius, 0, 1);
    const Dot centre = dots_at(dots_place(view, shape, radius > LARGE_RING_RADIUS ? DOTS_DOWN : 1));
    /* A large ring is sparser: it is only a hint, and each of its dots costs bytes as it moves. */
    const int count =
        4 * int_clamp((int)(sqrt(radius * view->area.height * DOTS_DOWN) * 1.1), 2, 10);
    const Detail *detail = &view->canvas->look->detail;
    const int gap = radius > LARGE_RING_RADIUS || detail->by_cells ? detail->step : 1;
    for (int i = 0; i < count; i += gap) {
        const Vec offset = dots_offset(view, vec_scale(angle_direction(360.0 * i / count), radius));
        const Dot dot = {centre.x + (int)lround(offset.x), centre.y + (int)lround(offset.y)};
        plot_guide(brush, dot, shape->large);
    }
}

static bool is_wanted(const Look *look, const Shape *shape)
{
    const int gap = look->detail.spark_gap;
    if (shape->kind == SHAPE_SPARK)
        return look->motion && gap > 0 && shape->number % gap == 0;
    if (shape->kind == SHAPE_TRAIL)
        return look->motion && shape->strength > 1 - look->detail.trail;
    if (shape->kind == SHAPE_FLASH)
        return look->motion && look->detail.flashes;
    return shape->kind != SHAPE_HALO || look->detail.halos;
}

/* Returns whether the shape is a spark that is drawn as two dots in one cell. */
static bool is_large_spark(const Look *look, const Shape *shape)
{
    return look->detail.rich && shape->kind == SHAPE_SPARK && shape->large;
}

static void draw_dots(const Viewport *view, const Shape *shape)
{
    const Vec place = dots_place(view, shape, 1);
    const Vec along = dots_offset(view, shape->along);
    const Dot dot = dots_at(place);
    Brush brush = {view, LAYER_GUIDE, shape->role, 1, shape->ascii_char};
    if (shape->kind == SHAPE_ALARM)
        return;
    if (!shape->ascii_char)
        brush.ascii_char = '.';
    if (shape->kind <= SHAPE_TRAIL)
        brush = (Brush){view, LAYER_SPARK, shape->role, shape->strength, brush.ascii_char};
    if (shape->kind == SHAPE_LINE) {
        brush.layer = LAYER_LINE;
        dots_line(brush, dot, (Dot){dot.x + (int)lround(along.x), dot.y + (int)lround(along.y)});
    } else if (shape->kind == SHAPE_TRAIL && view->canvas->look->detail.rich) {
        dots_line(brush, dot, dots_at(vec_add(place, along)));
    } else if (shape->kind == SHAPE_RING) {
        brush.strength = shape->radius > LARGE_RING_RADIUS ? 0.4 : 1;
        draw_ring(&brush, shape);
    } else if (shape->kind == SHAPE_DOT) {
        plot_guide(&brush, dot, shape->large);
    } else {
        for (int i = 0; i < (is_large_spark(view->canvas->look, shape) ? 2 : 1); i++)
            dots_plot(&brush, (Dot){dot.x ^ i, dot.y ^ i});
    }
}

static bool is_free(const Viewport *view, Rect line)
{
    const Viewport bounded = {view->canvas, view->area};
    for (int x = line.x - 1; x <= line.x + line.width; x++) {
        const Cell *cell = dots_cell(&bounded, (Dot){x * DOTS_ACROSS, line.y * DOTS_DOWN});
        const bool beside = x < line.x || x == line.x + line.width;
        if (beside ? cell && cell->layer == LAYER_LABEL : !cell || cell->layer >= LAYER_WARNING)
            return false;
    }
    return true;
}

/* Draws the label in the first free place round its point, or not at all. */
static void draw_label(const Viewport *view, const Label *label)
{
    const Dot dot = dots_at(dots_place(view, &(Shape){.at = label->at}, 1));
    const int width = utf8_width(label->text);
    const int centred = -width / 2;
    const Dot tries[] = {{centred, -1}, {centred, -2},   {centred, 1},    {2, -1},
                         {centred, 2},  {3, 0},          {-2 - width, 0}, {-1 - width, -1},
                         {4, -1},       {-3 - width, -1}};
    for (int i = 0; i < COUNT_OF(tries); i++) {
        const Rect line = {dot.x / DOTS_ACROSS + tries[i].x, dot.y / DOTS_DOWN + tries[i].y, width};
        if (!is_free(view, line))
            continue;
        canvas_text(view->canvas, view->area.x + line.x, view->area.y + line.y, width,
                    bold(label->role), label->text);
        for (int x = line.x; x < line.x + width; x++)
            dots_cell(view, (Dot){x * DOTS_ACROSS, line.y * DOTS_DOWN})->layer = LAYER_LABEL;
        return;
    }
}

/* Draws the shapes whose kind is from `first` to `last`, inclusive. */
static void draw_kinds(const Viewport *view, const Scene *scene, ShapeKind first, ShapeKind last,
                       void (*draw)(const Viewport *view, const Shape *shape))
{
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++)
        if (shape->kind >= first && shape->kind <= last && is_wanted(view->canvas->look, shape))
            draw(view, shape);
}

/* A figure costs as much in the lean look as in the rich, out of half the budget. */
static int figure_weight(const Shape *shape, bool rich)
{
    if (shape->kind != SHAPE_FIGURE)
        return 0;
    if (shape->badge != BADGE_HUNTER)
        return !rich && shape->badge == BADGE_OWN ? 2 : 0;
    return (rich ? 1 : LEAN_ENEMY_WEIGHT) * (shape->radius > BOSS_RADIUS ? 2 : 1);
}

/* Returns the detail for this scene. A crowd moves more coarsely from its first frame: waiting
 * until its bytes have broken the budget would cost frames. */
static Detail detail_for(const Scene *scene, int rows, Detail allowed)
{
    int crowd = 0;
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++)
        crowd += (shape->kind == SHAPE_ROCK) + SAUCER_WEIGHT * (shape->kind == SHAPE_SAUCER) +
                 SHIP_WEIGHT * (shape->kind == SHAPE_SHIP) + figure_weight(shape, allowed.rich);
    crowd =
        crowd * USUAL_ROWS / int_max(rows, USUAL_ROWS); /* a larger window has a larger budget */
    if (crowd < CROWD)
        return allowed;
    return detail_coarsened(allowed, crowd < DENSE_CROWD ? DETAIL_COARSE : DETAIL_FLAT);
}

void raster_draw(Canvas *canvas, Rect area, const Scene *scene)
{
    Look look = *canvas->look;
    look.detail = detail_for(scene, area.height, look.detail);
    const Viewport view = {&(Canvas){&look, canvas->width, canvas->height, canvas->cells}, area,
                           scene->wraps};
    if (area.width <= 0 || area.height <= 0)
        return;
    backdrop_add_scenery(&view, scene);
    draw_kinds(&view, scene, SHAPE_HALO, SHAPE_FLASH, backdrop_glow);
    draw_kinds(&view, scene, SHAPE_BALL, SHAPE_BALL, craft_draw_aura);
    draw_kinds(&view, scene, SHAPE_BAND, SHAPE_ARRIVAL, zones_draw);
    draw_kinds(&view, scene, SHAPE_SPHERE, SHAPE_SAUCER, bodies_draw);
    draw_kinds(&view, scene, SHAPE_PLATFORM, SHAPE_BUMPER, draw_platform);
    draw_kinds(&view, scene, SHAPE_FIGURE, SHAPE_FIGURE, figures_draw);
    draw_kinds(&view, scene, SHAPE_GLYPH, SHAPE_SHOT, bodies_draw);
    draw_kinds(&view, scene, SHAPE_SHIP, SHAPE_BALL, craft_draw);
    draw_kinds(&view, scene, SHAPE_ALARM, SHAPE_ALARM, bodies_draw);
    draw_kinds(&view, scene, SHAPE_SPARK, SHAPE_LINE, draw_dots);
    for (int i = 0; i < scene->label_count; i++)
        draw_label(&view, &scene->labels[i]);
}

Vec raster_point(Rect area, int x, int y)
{
    return vec((x - area.x + 0.5) / int_max(1, area.width),
               1 - (y - area.y + 0.5) / int_max(1, area.height));
}
