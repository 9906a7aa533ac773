#include "ui/picture/raster.h"

#include "engine/angle.h"

#include <stdlib.h>

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4, BRAILLE_BLANK = 0x2800 };

/* A higher layer decides a cell's colour, and in ASCII its character. */
typedef enum { LAYER_EMPTY, LAYER_DOT, LAYER_LINE, LAYER_DISC, LAYER_GLYPH } Layer;

/* Positions here are in dots, from the top left. */
typedef struct {
    Canvas *canvas;
    Rect area;
    int size; /* of the square */
    bool wraps;
    Layer layer;
    Role role;
    char ascii_char;
} Brush;

typedef struct {
    int x, y;
} Dot;

static Cell *cell_of(const Brush *brush, Dot *dot)
{
    if (brush->wraps)
        *dot = (Dot){int_wrap(dot->x, brush->size), int_wrap(dot->y, brush->size)};
    if (dot->x < 0 || dot->y < 0 || dot->x >= brush->size || dot->y >= brush->size)
        return NULL;
    return canvas_at(brush->canvas, brush->area.x + dot->x / DOTS_ACROSS,
                     brush->area.y + dot->y / DOTS_DOWN);
}

static void plot(const Brush *brush, Dot dot)
{
    /* Unicode's numbering of the braille dots, by column and row. */
    static const uint8_t bits[DOTS_ACROSS][DOTS_DOWN] = {{1, 2, 4, 64}, {8, 16, 32, 128}};
    Cell *cell = cell_of(brush, &dot);
    if (!cell || cell->layer == LAYER_GLYPH)
        return;
    const bool on_top =
        brush->layer > cell->layer || (brush->layer == cell->layer && brush->role >= cell->role);
    if (!brush->canvas->ascii)
        cell->code = (cell->layer == LAYER_EMPTY ? BRAILLE_BLANK : cell->code) |
                     bits[dot.x % DOTS_ACROSS][dot.y % DOTS_DOWN];
    else if (on_top)
        cell->code = (uint32_t)brush->ascii_char;
    if (on_top) {
        cell->layer = (uint8_t)brush->layer;
        cell->role = (uint8_t)brush->role;
    }
}

static int dots(const Brush *brush, double length)
{
    /* Clamped, so that a wild value from a file can neither overflow nor draw for ever. */
    return (int)lround(clamp(length, -4, 4) * brush->size);
}

static Dot offset_dot(const Brush *brush, Dot anchor, Vec offset)
{
    return (Dot){anchor.x + dots(brush, offset.x), anchor.y - dots(brush, offset.y)};
}

static void draw_line(Brush *brush, Dot from, Dot to)
{
    const int across = to.x - from.x;
    const int down = to.y - from.y;
    const int steps = int_max(1, int_max(abs(across), abs(down)));
    brush->ascii_char = "-/|\\"[angle_octant(vec(across, -down)) % 4];
    for (int i = 0; i <= steps; i++)
        plot(brush, (Dot){from.x + (int)lround((double)(across * i) / steps),
                          from.y + (int)lround((double)(down * i) / steps)});
}

static void draw_disc(const Brush *brush, Dot centre, double radius)
{
    const int reach = (int)radius + DOTS_DOWN;
    plot(brush, centre);
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            const Dot dot = {centre.x + x, centre.y + y};
            Vec offset = vec(x, y);
            if (brush->canvas->ascii) { /* a whole cell is in or out, by its middle */
                offset.x += 0.5 - int_wrap(dot.x, DOTS_ACROSS);
                offset.y += 1.5 - int_wrap(dot.y, DOTS_DOWN);
            }
            if (vec_dot(offset, offset) <= radius * (radius + (brush->canvas->ascii ? 0.8 : 0.2)))
                plot(brush, dot);
        }
    }
}

static void draw_ring(const Brush *brush, Dot centre, double radius)
{
    /* A large ring is sparser: it is only a hint, and each of its dots costs bytes as it moves. */
    const int count = 4 * int_clamp((int)(sqrt(radius * brush->size) * 1.1), 2, 10);
    for (int i = 0; i < count; i++)
        plot(brush,
             offset_dot(brush, centre, vec_scale(angle_direction(360.0 * i / count), radius)));
}

static void draw_glyph(const Brush *brush, Dot dot, uint32_t glyph)
{
    Cell *cell = cell_of(brush, &dot);
    if (cell)
        *cell =
            (Cell){brush->canvas->ascii ? (uint32_t)brush->ascii_char : glyph, (uint8_t)brush->role,
                   brush->canvas->ascii ? STYLE_BOLD : STYLE_NORMAL, LAYER_GLYPH};
}

static void draw_shape(Brush *brush, const Shape *shape)
{
    static const Layer layers[] = {
        [SHAPE_DOT] = LAYER_DOT,   [SHAPE_RING] = LAYER_DOT,    [SHAPE_LINE] = LAYER_LINE,
        [SHAPE_DISC] = LAYER_DISC, [SHAPE_GLYPH] = LAYER_GLYPH,
    };
    /* Snapped to a dot, a shape keeps its outline as it moves, and is redrawn less often. */
    const Dot at = {(int)floor(clamp(shape->at.x, -4, 4) * brush->size * (1 - 1e-9)),
                    (int)floor(clamp(1 - shape->at.y, -4, 4) * brush->size * (1 - 1e-9))};
    brush->layer = layers[shape->kind];
    brush->role = shape->role;
    brush->ascii_char = shape->ascii_char;
    if (!shape->ascii_char)
        brush->ascii_char = shape->kind == SHAPE_DISC ? '#' : '.';
    switch (shape->kind) {
    case SHAPE_DOT:
        plot(brush, at);
        break;
    case SHAPE_LINE:
        draw_line(brush, offset_dot(brush, at, shape->from), offset_dot(brush, at, shape->to));
        break;
    case SHAPE_DISC:
        draw_disc(brush, at, clamp(shape->radius, 0, 1) * brush->size);
        break;
    case SHAPE_RING:
        draw_ring(brush, at, clamp(shape->radius, 0, 1));
        break;
    case SHAPE_GLYPH:
        draw_glyph(brush, at, shape->glyph);
        break;
    }
}

void raster_draw(Canvas *canvas, Rect area, const Scene *scene)
{
    Brush brush = {canvas, area, area.height * DOTS_DOWN, scene->wraps};
    for (int i = 0; brush.size > 0 && i < scene->shape_count; i++)
        draw_shape(&brush, &scene->shapes[i]);
}

Vec raster_point(Rect area, int x, int y)
{
    return vec((x - area.x + 0.5) / int_max(1, area.width),
               1 - (y - area.y + 0.5) / int_max(1, area.height));
}
