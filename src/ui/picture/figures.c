#include "ui/picture/figures.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "games/assets.h"
#include "text/utf8.h"
#include "ui/picture/blocks.h"
#include "ui/picture/bodies.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SCALE = 16 };

/* A drawing suits a thing if it is at most this many times as wide. Its corners are empty, and its
 * ends are half cells, so it looks smaller than it is. */
#define MAX_OVERSIZE 1.65
#define MAX_ENLARGED_OVERSIZE 1.45

#define FRONT_SHIELD_COSINE 0.35
#define SHIELD_SIDE_COSINE 0.8
#define SHIELD_GAP 1.5 /* in dots */

/* Shades, from 0 to 1. */
#define TOP_LIGHT 0.8
#define BODY_LIGHT 0.62
#define DIM_LIGHT 0.25

/* Returns what follows the figure's name in the file, or NULL. */
static const char *find(const char *name)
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

/* Reads the rows of one drawing, and returns what follows them. */
static const char *read_drawing(const char *text, char initial, FigureDrawing *drawing)
{
    *drawing = (FigureDrawing){0};
    for (; *text == '`' && drawing->height < FIGURE_MAX_ROWS; drawing->height++) {
        uint32_t *codes = drawing->codes[drawing->height];
        char *ascii_chars = drawing->ascii_chars[drawing->height];
        text++;
        for (drawing->width = 0; *text != '`' && drawing->width < FIGURE_MAX_COLUMNS;
             drawing->width++)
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

void figures_choose(const char *name, double columns, int rows, FigureDrawing *chosen)
{
    const char initial = (char)(name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : name[0]);
    const char *text = find(name);
    if (!text || *text != '\n')
        text = find("default");
    text = read_drawing(text + 1, initial, chosen);
    while (text[0] == '\n' && text[1] == '`') {
        FigureDrawing next;
        text = read_drawing(text + 1, initial, &next);
        if (next.width <= columns && next.height <= rows)
            *chosen = next;
    }
}

bool figures_outline(const Viewport *view, const Shape *ship, Polygon *outline)
{
    Vec corners[POLYGON_MAX_CORNERS];
    const char *text = ship->figure ? find(ship->figure) : NULL;
    int half = 0;
    for (char *end = NULL; text && *text == ' ' && 2 * half < POLYGON_MAX_CORNERS; text = end) {
        const long x = strtol(text, &end, 10);
        corners[half++] = vec((double)x / 10, (double)strtol(end + 1, &end, 10) / 10);
    }
    for (int i = 0; i < half; i++)
        corners[2 * half - 1 - i] = vec(corners[i].x, -corners[i].y);
    *outline = polygon_turned(view, ship, corners, 2 * half);
    return half > 0;
}

bool figures_is_hole(const FigureDrawing *drawing, uint32_t code)
{
    return drawing->width > 1 && code != ' ' && (code <= '~' || code == U'•' || code == U'●');
}

/* Whether a character covers a point of its cell, given from 0 to 1 with y down. */
static bool covers(const FigureDrawing *drawing, uint32_t code, Vec point)
{
    const Vec off = {fabs(point.x - 0.5), fabs(point.y - 0.5)};
    const unsigned quadrants = blocks_quadrants_in(code);
    if (quadrants || code == ' ')
        return quadrants >> ((point.x > 0.5) + 2 * (point.y > 0.5)) & 1;
    if (figures_is_hole(drawing, code))
        return code == '=' ? off.y > 0.125 : off.x > 0.375 || off.y > 0.25;
    if (code == U'▲' || code == U'▼')
        return 2 * off.x < (code == U'▲' ? point.y : 1 - point.y);
    if (code == U'━' || code == U'┫' || code == U'┣')
        return off.y < 0.125 || (code != U'━' && (code == U'┫') == (point.x > 0.5));
    return code != U'▂' || point.y > 0.75;
}

/* Puts the part of an enlarged character that lies in one cell. `part` counts cells. */
static void put_enlarged(Brush brush, const FigureDrawing *drawing, uint32_t code, Dot dot,
                         Dot part, int scale)
{
    const Look *look = brush.view->canvas->look;
    BlockMask mask = 0;
    for (int y = 0; y < BLOCK_SIDE; y++)
        for (int x = 0; x < BLOCK_SIDE; x++)
            mask |= (BlockMask)covers(drawing, code,
                                      vec((part.x + (x + 0.5) / BLOCK_SIDE) / scale,
                                          (part.y + (y + 0.5) / BLOCK_SIDE) / scale))
                    << (y * BLOCK_SIDE + x);
    Cell block = cell_blank(COLOR_DEFAULT);
    const int covered = blocks_put_finely(&block, look->cells, mask, COLOR_DEFAULT);
    brush.ascii_char = '#';
    if (look->charset == CHARSET_ALL ? covered > 0 : 2 * covered >= BLOCK_SAMPLES)
        dots_glyph(&brush, dot, block.code,
                   look->charset == CHARSET_ALL ? (Style)block.style : STYLE_NORMAL);
}

static void put_drawing(Brush brush, const FigureDrawing *drawing, Dot corner, int scale, bool dim)
{
    const Look *look = brush.view->canvas->look;
    const bool ascii = look->charset != CHARSET_ALL;
    const int rows = drawing->height * scale;
    for (int y = 0; y < rows; y++) {
        const bool top = 2 * y + 1 < rows && look->detail.shades > 1;
        const double light = dim ? DIM_LIGHT : top ? TOP_LIGHT : BODY_LIGHT;
        for (int x = 0; x < drawing->width * scale; x++) {
            const Dot dot = {corner.x + x * DOTS_ACROSS, corner.y + y * DOTS_DOWN};
            const uint32_t code = drawing->codes[y / scale][x / scale];
            Cell *cell = dots_cell(brush.view, dot);
            if (!cell)
                continue;
            const Cell before = *cell;
            brush.ascii_char = drawing->ascii_chars[y / scale][x / scale];
            if (scale > 1)
                put_enlarged(brush, drawing, code, dot, (Dot){x % scale, y % scale}, scale);
            else if (ascii ? brush.ascii_char != ' ' : code != ' ')
                dots_glyph(&brush, dot, code,
                           !ascii && figures_is_hole(drawing, code) ? STYLE_REVERSE : STYLE_NORMAL);
            if (look->detail.rich && cell->back != COLOR_DEFAULT &&
                (cell->code != before.code || cell->fore != before.fore))
                cell->fore = palette_shade(&look->palette, brush.role, light);
        }
    }
}

/* Draws the drawing on the nearest whole cells, and moves the body's place to its middle. Returns
 * half its size, in dots. */
static Vec place_drawing(PlacedShape *body, const FigureDrawing *drawing, int scale)
{
    const Vec half = {drawing->width * scale * DOTS_ACROSS / 2.0,
                      drawing->height * scale * DOTS_DOWN / 2.0};
    const Dot cell = dots_at(vec((body->place.x - half.x) / DOTS_ACROSS + 0.5,
                                 (body->place.y - half.y) / DOTS_DOWN + 0.5));
    const Dot corner = {cell.x * DOTS_ACROSS, cell.y * DOTS_DOWN};
    /* An enemy is never held still with the crowd, and a ship's own things never hide one. */
    body->brush.layer = body->shape.badge == BADGE_HUNTER ? LAYER_LABEL : LAYER_SOLID;
    put_drawing(body->brush, drawing, corner, scale, body->shape.dim);
    body->place = vec(corner.x + half.x, corner.y + half.y);
    return half;
}

/* Returns the dot that lies in a direction from the middle, `gap` dots outside the figure. */
static Dot dot_outside(const PlacedShape *body, Vec half, Vec direction, double gap)
{
    return dots_at(
        vec_add(body->place, vec(direction.x * (half.x + gap), -direction.y * (half.y + gap))));
}

/* Where few bytes can be spared, a shield that goes all round is only a pair of brackets. */
static void draw_shield(const PlacedShape *body, Vec half)
{
    const Look *look = body->look;
    const Vec front = bodies_rounded_heading(body->shape.along, look->detail.step > 1 ? 8 : 16);
    const int count = 8 * (int)(half.x + SHIELD_GAP);
    const bool thrifty = look->detail.by_cells || !look->detail.rich;
    Brush brush = {body->view, LAYER_LINE, ROLE_ACCENT, 1};
    for (int i = 0; i < count; i++) {
        const Vec outwards = angle_direction(360.0 * (i + 0.5) / count);
        const bool side = fabs(outwards.x) > SHIELD_SIDE_COSINE;
        brush.ascii_char = (char)(!side ? '-' : outwards.x > 0 ? ')' : '(');
        if (body->shape.shield == SHIELDED_IN_FRONT ? vec_dot(outwards, front) < FRONT_SHIELD_COSINE
                                                    : thrifty && !side)
            continue;
        dots_plot(&brush, dot_outside(body, half, outwards, SHIELD_GAP));
        if (look->charset != CHARSET_ASCII)
            dots_plot(&brush, dot_outside(body, half, outwards, SHIELD_GAP + 0.4));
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
    FigureDrawing drawing;
    figures_choose(shape->figure, MAX_OVERSIZE * columns, FIGURE_MAX_ROWS, &drawing);
    /* A ship's device stays small, since its radius is its reach and not its size. */
    const bool grows = shape->badge == BADGE_HUNTER || drawing.height > 1;
    const double times =
        lesser(columns / drawing.width, 2 * body.shape.radius * view->area.height / drawing.height);
    const int scale = int_clamp((int)(MAX_ENLARGED_OVERSIZE * times), 1, grows ? MAX_SCALE : 1);
    const bool sideways = fabs(shape->velocity.x) > fabs(shape->velocity.y);
    body.place =
        dots_place(view, shape, sideways && !body.look->detail.by_cells ? DOTS_ACROSS : DOTS_DOWN);
    const Vec half = place_drawing(&body, &drawing, scale);
    if (scale > 1 && body.look->charset != CHARSET_ALL) { /* the icon names a rough silhouette */
        PlacedShape middle = body;
        figures_choose(shape->figure, 0, 0, &drawing);
        place_drawing(&middle, &drawing, 1);
    }
    draw_state(&body, half);
}

void figures_draw_in(Canvas *canvas, Rect area, Role role, const char *name)
{
    FigureDrawing drawing;
    figures_choose(name, area.width, area.height, &drawing);
    put_drawing((Brush){&(Viewport){canvas, area}, LAYER_EMPTY, role, 1}, &drawing,
                (Dot){(area.width - drawing.width) / 2 * DOTS_ACROSS,
                      (area.height - drawing.height) / 2 * DOTS_DOWN},
                1, false);
}
