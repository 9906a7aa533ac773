#include "ui/picture/figures.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "games/assets.h"
#include "text/utf8.h"
#include "ui/picture/bodies.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_COLUMNS = 9, MAX_ROWS = 4, OUTLINE_HEADINGS = 16 };

/* A drawing suits a thing if it is at most this many times as wide. Its corners are empty, and its
 * ends are half cells, so it looks smaller than it is. */
#define MAX_OVERSIZE 1.65
#define MAX_UNDERSIZE 1.4 /* a thing that is this many times as wide gets its outline */

#define FRONT_SHIELD_COSINE 0.35
#define SHIELD_GAP 1.5 /* in dots */

/* Shades, from 0 to 1. */
#define TOP_LIGHT 0.8
#define BODY_LIGHT 0.62
#define DIM_LIGHT 0.25

typedef struct {
    int width, height;
    uint32_t codes[MAX_ROWS][MAX_COLUMNS];
    char ascii_chars[MAX_ROWS][MAX_COLUMNS];
} Drawing;

/* Returns what follows the figure's name in the file, or NULL. */
static const char *find_named(const char *name)
{
    const char *text = assets_at("art", assets_find("art", "figures"))->text;
    const size_t length = strlen(name);
    while ((text = strstr(text, "\n= "))) {
        text += strlen("\n= ");
        if (strncmp(text, name, length) == 0 && (text[length] == ' ' || text[length] == '\n'))
            return text + length;
    }
    return NULL;
}

static const char *find(const char *name)
{
    const char *text = find_named(name);
    return text ? text : find_named("default");
}

/* Reads the rows of one drawing, and returns what follows them. */
static const char *read_drawing(const char *text, char initial, Drawing *drawing)
{
    *drawing = (Drawing){0};
    for (; *text == '`' && drawing->height < MAX_ROWS; drawing->height++) {
        uint32_t *codes = drawing->codes[drawing->height];
        char *ascii_chars = drawing->ascii_chars[drawing->height];
        text++;
        for (drawing->width = 0; *text != '`' && drawing->width < MAX_COLUMNS; drawing->width++)
            codes[drawing->width] = utf8_next(&text);
        const int length = (int)strcspn(++text, "\n");
        for (int x = 0; x < drawing->width; x++) {
            ascii_chars[x] = (char)(x >= length ? ' ' : text[x] == '?' ? initial : text[x]);
            codes[x] = codes[x] == '?' ? (uint32_t)initial : codes[x];
        }
        text += length + 1;
    }
    return text;
}

/* Gets the largest drawing within these limits, or else the icon. Returns whether the figure has a
 * larger one. */
static bool choose_drawing(const char *name, double columns, int rows, Drawing *chosen)
{
    const char initial = (char)(name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : name[0]);
    const char *text = read_drawing(strchr(find(name), '\n') + 1, initial, chosen);
    while (text[0] == '\n' && text[1] == '`') {
        Drawing next;
        text = read_drawing(text + 1, initial, &next);
        if (next.width > columns || next.height > rows)
            return true;
        *chosen = next;
    }
    return false;
}

/* Returns the number of corners, in radii, which is 0 if the figure has no outline. */
static int read_outline(const char *name, Vec corners[POLYGON_MAX_CORNERS])
{
    const char *text = find(name);
    int half = 0;
    for (char *end = NULL; *text == ' ' && 2 * half < POLYGON_MAX_CORNERS; text = end) {
        const long x = strtol(text, &end, 10);
        corners[half++] = vec((double)x / 10, (double)strtol(end + 1, &end, 10) / 10);
    }
    for (int i = 0; i < half; i++)
        corners[2 * half - 1 - i] = vec(corners[i].x, -corners[i].y);
    return 2 * half;
}

bool figures_outline(const Viewport *view, const Shape *shape, Polygon *outline)
{
    Vec corners[POLYGON_MAX_CORNERS];
    const int count =
        shape->figure && find_named(shape->figure) ? read_outline(shape->figure, corners) : 0;
    if (count > 0)
        *outline = polygon_turned(view, shape, corners, count);
    return count > 0;
}

static bool is_hole(const Drawing *drawing, uint32_t code)
{
    return drawing->width > 1 && (code <= '~' || code == U'•' || code == U'●');
}

static void put_drawing(Brush brush, const Drawing *drawing, Dot corner, bool dim)
{
    const Look *look = brush.view->canvas->look;
    const bool ascii = look->charset != CHARSET_ALL;
    for (int y = 0; y < drawing->height; y++) {
        const bool top = 2 * y + 1 < drawing->height && look->detail.shades > 1;
        const double light = dim ? DIM_LIGHT : top ? TOP_LIGHT : BODY_LIGHT;
        for (int x = 0; x < drawing->width; x++) {
            const Dot dot = {corner.x + x * DOTS_ACROSS, corner.y + y * DOTS_DOWN};
            const uint32_t code = drawing->codes[y][x];
            Cell *cell = dots_cell(brush.view, dot);
            brush.ascii_char = drawing->ascii_chars[y][x];
            if (!cell || cell->layer > brush.layer ||
                (ascii ? brush.ascii_char == ' ' : code == ' '))
                continue;
            dots_glyph(&brush, dot, code,
                       !ascii && is_hole(drawing, code) ? STYLE_REVERSE : STYLE_NORMAL);
            if (look->detail.rich && cell->back != COLOR_DEFAULT)
                cell->fore = palette_shade(&look->palette, brush.role, light);
        }
    }
}

/* Draws the drawing on the nearest whole cells, and moves the body's place to its middle. Returns
 * half its size, in dots. */
static Vec draw_small(PlacedShape *body, const Drawing *drawing)
{
    const Vec half = {drawing->width * DOTS_ACROSS / 2.0, drawing->height * DOTS_DOWN / 2.0};
    const Dot cell = dots_at(vec((body->place.x - half.x) / DOTS_ACROSS + 0.5,
                                 (body->place.y - half.y) / DOTS_DOWN + 0.5));
    const Dot corner = {cell.x * DOTS_ACROSS, cell.y * DOTS_DOWN};
    /* An enemy is never held still with the crowd, and a ship's own things never hide one. */
    body->brush.layer = body->shape.badge == BADGE_HUNTER ? LAYER_LABEL : LAYER_SOLID;
    put_drawing(body->brush, drawing, corner, body->shape.dim);
    body->place = vec(corner.x + half.x, corner.y + half.y);
    return half;
}

/* Draws the outline, with the icon in its middle. Returns half its size, in dots. */
static Vec draw_large(PlacedShape *body, const Vec corners[], int count)
{
    Shape turned = body->shape;
    Drawing icon;
    turned.along = bodies_rounded_heading(vec_is_zero(turned.along) ? vec(0, 1) : turned.along,
                                          OUTLINE_HEADINGS);
    const Polygon outline = polygon_turned(body->view, &turned, corners, count);
    body->place = bodies_cell_middle(body->place);
    if (body->look->detail.rich)
        solid_draw(body->view, &turned, body->place, &outline);
    else
        bodies_fill_polygon(body, &outline);
    choose_drawing(body->shape.figure, 0, 0, &icon);
    if (body->look->charset == CHARSET_ASCII)
        draw_small(body, &icon);
    else if (body->shape.badge == BADGE_HUNTER)
        dots_glyph(&(Brush){body->view, LAYER_LABEL, turned.role, 1, 'o'}, dots_at(body->place),
                   U'●', STYLE_REVERSE);
    return dots_offset(body->view, vec_scale(vec(1, -1), 1.3 * turned.radius));
}

/* Returns the dot that lies in a direction from the middle, `gap` dots outside the figure. */
static Dot dot_outside(const PlacedShape *body, Vec half, Vec direction, double gap)
{
    return dots_at(
        vec_add(body->place, vec(direction.x * (half.x + gap), -direction.y * (half.y + gap))));
}

static void draw_shield(const PlacedShape *body, Vec half)
{
    const Vec front = bodies_rounded_heading(body->shape.along, OUTLINE_HEADINGS);
    const int count = 8 * (int)(half.x + SHIELD_GAP);
    const int layers = body->look->charset == CHARSET_ASCII ? 1 : 2;
    Brush brush = {body->view, LAYER_LINE, ROLE_ACCENT, 1};
    for (int i = 0; i < count; i++) {
        const Vec outwards = angle_direction(360.0 * (i + 0.5) / count);
        brush.ascii_char = "))-(((-)"[angle_octant(outwards)];
        if (body->shape.shield == SHIELDED_ALL_ROUND ||
            vec_dot(outwards, front) > FRONT_SHIELD_COSINE)
            for (int layer = 0; layer < layers; layer++)
                dots_plot(&brush, dot_outside(body, half, outwards, SHIELD_GAP + 0.7 * layer));
    }
}

/* Puts a crack at the lower left, and another at the upper right of a figure that has room. */
static void draw_cracks(const PlacedShape *body, Vec half)
{
    const Brush brush = {body->view, LAYER_LABEL, body->shape.role, 1, '%'};
    for (int side = -1; side <= (half.y > DOTS_DOWN / 2.0 ? 1 : -1); side += 2)
        dots_glyph(&brush, dots_at(vec_step(body->place, vec(0.4 * half.x, -0.3 * half.y), side)),
                   U'░', STYLE_NORMAL);
}

static void draw_state(const PlacedShape *body, Vec half)
{
    const Shape *shape = &body->shape;
    const bool warns = shape->ascii_char == '!';
    if (shape->shield != SHIELDED_NOWHERE)
        draw_shield(body, half);
    if (shape->cracked)
        draw_cracks(body, half);
    if (warns && !vec_is_zero(shape->along))
        bodies_draw_arrow((Brush){body->view, LAYER_LABEL, ROLE_WARNING, 1},
                          dot_outside(body, half, shape->along, DOTS_DOWN / 2.0 + 1), shape->along);
    if (shape->ascii_char)
        dots_glyph(&(Brush){body->view, LAYER_SHOT, warns ? ROLE_WARNING : ROLE_PLAIN, 1,
                            shape->ascii_char},
                   dots_at(vec_sub(body->place, vec(0.1, 0.1))), (uint32_t)shape->ascii_char,
                   STYLE_REVERSE);
}

void figures_draw(const Viewport *view, const Shape *shape)
{
    /* A drawing is a little larger than its thing, and only the thing's own part may wrap. */
    const Viewport own = {view->canvas, view->area,
                          view->wraps && collide_wall_distance(shape->at) < 0.9 * shape->radius};
    PlacedShape body = bodies_place(&own, shape);
    const double columns = 2 * body.shape.radius * view->area.width;
    Vec corners[POLYGON_MAX_CORNERS];
    Drawing drawing;
    const bool outgrown =
        !choose_drawing(shape->figure, MAX_OVERSIZE * columns, MAX_ROWS, &drawing) &&
        columns > MAX_UNDERSIZE * int_max(drawing.width, DOTS_DOWN);
    const int count = outgrown ? read_outline(shape->figure, corners) : 0;
    body.brush.ascii_char = '#';
    body.place = dots_place(view, shape, 1);
    draw_state(&body, count > 0 ? draw_large(&body, corners, count) : draw_small(&body, &drawing));
}

void figures_draw_in(Canvas *canvas, Rect area, Role role, const char *name)
{
    Drawing drawing;
    choose_drawing(name, area.width, area.height, &drawing);
    put_drawing((Brush){&(Viewport){canvas, area}, LAYER_EMPTY, role, 1}, &drawing,
                (Dot){(area.width - drawing.width) / 2 * DOTS_ACROSS,
                      (area.height - drawing.height) / 2 * DOTS_DOWN},
                false);
}
