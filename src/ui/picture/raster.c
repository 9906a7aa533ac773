#include "ui/picture/raster.h"

#include "engine/angle.h"
#include "text/utf8.h"
#include "ui/picture/backdrop.h"
#include "ui/picture/bodies.h"
#include "ui/picture/lettering.h"
#include "ui/picture/platforms.h"

/* A ring this large moves a row at a time: following every dot would double a frame's bytes. */
#define LARGE_RING 0.2

static void draw_countdown(const Viewport *view, int digit)
{
    const Palette *palette = &view->canvas->look->palette;
    const Rect area = view->area;
    const int scale = int_max(1, area.height / 11); /* rows to a pixel */
    const Lettering text = lettering_of((char[]){(char)('0' + digit % 10), '\0'});
    const Rect box = {area.x + area.width / 2 - text.width * scale,
                      area.y + (area.height - text.height * scale) / 2, 2 * text.width * scale,
                      text.height * scale};
    for (int y = 0; box.width <= area.width && box.height <= area.height && y < box.height; y++) {
        for (int x = 0; x < box.width; x++) {
            if (!lettering_has(&text, x / (2 * scale), y / scale))
                continue;
            if (palette->tint)
                canvas_fill(view->canvas, (Rect){box.x + x, box.y + y, 1, 1}, palette->tint);
            else
                canvas_put(view->canvas, box.x + x, box.y + y, pen(ROLE_FAINT), U'░');
        }
    }
}

static void draw_ring(const Brush *brush, const Shape *shape)
{
    const Viewport *view = brush->view;
    const double radius = clamp(shape->radius, 0, 1);
    const Dot centre = dots_at(dots_place(view, shape, radius > LARGE_RING ? DOTS_DOWN : 1));
    /* A large ring is sparser: it is only a hint, and each of its dots costs bytes as it moves. */
    const int count =
        4 * int_clamp((int)(sqrt(radius * view->area.height * DOTS_DOWN) * 1.1), 2, 10);
    const int gap = radius > LARGE_RING ? view->canvas->look->detail.step : 1;
    for (int i = 0; i < count; i += gap) {
        const Vec offset = dots_offset(view, vec_scale(angle_direction(360.0 * i / count), radius));
        dots_plot(brush, (Dot){centre.x + (int)lround(offset.x), centre.y + (int)lround(offset.y)});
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

/* A spark of two dots, within one cell. */
static bool is_ember(const Look *look, const Shape *shape)
{
    return look->detail.rich && shape->kind == SHAPE_SPARK && shape->large;
}

static void draw_dots(const Viewport *view, const Shape *shape)
{
    const Vec place = dots_place(view, shape, 1);
    const Vec along = dots_offset(view, shape->along);
    const Dot dot = dots_at(place);
    Brush brush = {view, LAYER_GUIDE, shape->role, 1, shape->ascii_char};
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
        brush.strength = shape->radius > LARGE_RING ? 0.4 : 1;
        draw_ring(&brush, shape);
    } else {
        for (int i = 0; i < (is_ember(view->canvas->look, shape) ? 2 : 1); i++)
            dots_plot(&brush, (Dot){dot.x ^ i, dot.y ^ i});
    }
}

static bool is_free(const Viewport *view, Rect line)
{
    const Viewport bounded = {view->canvas, view->area};
    for (int x = line.x - 1; x <= line.x + line.width; x++) {
        const Cell *cell = dots_cell(&bounded, (Dot){x * DOTS_ACROSS, line.y * DOTS_DOWN});
        const bool beside = x < line.x || x == line.x + line.width;
        if (beside ? cell && cell->layer == LAYER_LABEL : !cell || cell->layer >= LAYER_BODY)
            return false;
    }
    return true;
}

/* Takes the first free place round its point. */
static void draw_label(const Viewport *view, const Label *label)
{
    const Dot dot = dots_at(dots_place(view, &(Shape){.at = label->at}, 1));
    const int width = utf8_length(label->text);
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

/* Those whose kind lies in that range, with both ends. */
static void draw_kinds(const Viewport *view, const Scene *scene, ShapeKind first, ShapeKind last,
                       void (*draw)(const Viewport *view, const Shape *shape))
{
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++)
        if (shape->kind >= first && shape->kind <= last && is_wanted(view->canvas->look, shape))
            draw(view, shape);
}

void raster_draw(Canvas *canvas, Rect area, const Scene *scene)
{
    const Viewport view = {canvas, area, scene->wraps};
    if (area.width <= 0 || area.height <= 0)
        return;
    if (scene->countdown > 0)
        draw_countdown(&view, scene->countdown);
    draw_kinds(&view, scene, SHAPE_HALO, SHAPE_FLASH, backdrop_glow);
    draw_kinds(&view, scene, SHAPE_SPHERE, SHAPE_SAUCER, bodies_draw);
    draw_kinds(&view, scene, SHAPE_PLATFORM, SHAPE_BUMPER, platforms_draw);
    draw_kinds(&view, scene, SHAPE_GLYPH, SHAPE_GLYPH, bodies_draw);
    draw_kinds(&view, scene, SHAPE_SHIP, SHAPE_BALL, bodies_draw);
    draw_kinds(&view, scene, SHAPE_SPARK, SHAPE_LINE, draw_dots);
    for (int i = 0; i < scene->label_count; i++)
        draw_label(&view, &scene->labels[i]);
}

Vec raster_point(Rect area, int x, int y)
{
    return vec((x - area.x + 0.5) / int_max(1, area.width),
               1 - (y - area.y + 0.5) / int_max(1, area.height));
}
