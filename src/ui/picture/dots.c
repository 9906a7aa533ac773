#include "ui/picture/dots.h"

#include "engine/angle.h"
#include "ui/picture/blocks.h"

#include <stdlib.h>

#define MAX_OFFSET 6.0 /* in world units */

Vec dots_offset(const Viewport *view, Vec offset)
{
    return vec(clamp(offset.x, -MAX_OFFSET, MAX_OFFSET) * view->area.width * DOTS_ACROSS,
               -clamp(offset.y, -MAX_OFFSET, MAX_OFFSET) * view->area.height * DOTS_DOWN);
}

/* Moves a position back along its path to where the faster coordinate last took a step. Both
 * coordinates then change in the same frames, which saves redrawing the shape in between. */
static void step_together(double *faster, double *slower, double slope, int step)
{
    const double stepped = (floor(*faster / step) + 0.5) * step;
    *slower = floor(*slower + (stepped - *faster) * slope) + 0.5;
    *faster = floor(stepped) + 0.5;
}

Vec dots_place(const Viewport *view, const Shape *shape, int step)
{
    /* The scaling puts the right and bottom edges inside the last dots. */
    Vec place = vec_scale(dots_offset(view, vec(shape->at.x, shape->at.y - 1)), 1 - 1e-9);
    const Vec velocity = dots_offset(view, shape->velocity);
    if (fabs(velocity.x) > fabs(velocity.y))
        step_together(&place.x, &place.y, velocity.y / velocity.x, step);
    else if (velocity.y != 0)
        step_together(&place.y, &place.x, velocity.x / velocity.y, step);
    return place;
}

Dot dots_at(Vec place)
{
    return (Dot){(int)floor(place.x), (int)floor(place.y)};
}

Cell *dots_cell(const Viewport *view, Dot dot)
{
    const Dot size = {view->area.width * DOTS_ACROSS, view->area.height * DOTS_DOWN};
    const bool inside = dot.x >= 0 && dot.y >= 0 && dot.x < size.x && dot.y < size.y;
    if (!inside && !view->wraps)
        return NULL;
    if (!inside)
        dot = (Dot){int_wrap(dot.x, size.x), int_wrap(dot.y, size.y)};
    return canvas_at(view->canvas, view->area.x + dot.x / DOTS_ACROSS,
                     view->area.y + dot.y / DOTS_DOWN);
}

void dots_uncover(const Viewport *view, Cell *cell)
{
    /* A cell that is wholly covered has the solid's colour for its background already. */
    const bool mostly_solid = cell->layer == LAYER_SOLID && cell->coverage > BLOCK_SAMPLES / 2 &&
                              cell->coverage < BLOCK_SAMPLES && view->canvas->look->detail.rich;
    *cell = cell_blank(mostly_solid ? cell->fore : cell->back);
}

static void color_cell(const Brush *brush, Cell *cell)
{
    cell->layer = brush->layer;
    cell->fore =
        palette_ink(&brush->view->canvas->look->palette, cell->back, brush->role, brush->strength);
}

uint8_t dots_braille(Dot dot)
{
    /* Unicode's numbering of the braille dots, by column and row. */
    static const uint8_t bits[DOTS_ACROSS][DOTS_DOWN] = {{1, 2, 4, 64}, {8, 16, 32, 128}};
    return bits[int_wrap(dot.x, DOTS_ACROSS)][int_wrap(dot.y, DOTS_DOWN)];
}

void dots_plot(const Brush *brush, Dot dot)
{
    const int priority =
        (int)(brush->strength * (PALETTE_FADES - 1e-9)) * ROLE_COUNT + (int)brush->role;
    Cell *cell = dots_cell(brush->view, dot);
    if (!cell || (cell->layer > LAYER_BODY && cell->layer > brush->layer))
        return;
    const bool has_glyph = cell->code < BRAILLE_BLANK && !canvas_is_ascii(brush->view->canvas);
    if (has_glyph && cell->layer >= brush->layer)
        return;
    if (has_glyph || cell->layer == LAYER_EMPTY ||
        (brush->layer > LAYER_BODY && brush->layer > cell->layer)) {
        dots_uncover(brush->view, cell);
        cell->code = BRAILLE_BLANK;
    }
    const bool on_top = brush->layer > cell->layer ||
                        (brush->layer == cell->layer && priority >= cell->dot_priority);
    if (!canvas_is_ascii(brush->view->canvas))
        cell->code |= dots_braille(dot);
    else if (on_top)
        cell->code = (unsigned char)brush->ascii_char;
    if (on_top) {
        color_cell(brush, cell);
        cell->dot_priority = (uint8_t)priority;
    }
}

void dots_line(Brush brush, Dot from, Dot to)
{
    const int across = to.x - from.x;
    const int down = to.y - from.y;
    const int steps = int_max(1, int_max(abs(across), abs(down)));
    brush.ascii_char = "-/|\\"[angle_octant(vec(across, -down)) % 4];
    for (int i = 0; i <= steps; i++)
        dots_plot(&brush, (Dot){from.x + (int)lround((double)(across * i) / steps),
                                from.y + (int)lround((double)(down * i) / steps)});
}

void dots_glyph(const Brush *brush, Dot dot, uint32_t glyph, Style style)
{
    const Look *look = brush->view->canvas->look;
    Cell *cell = dots_cell(brush->view, dot);
    if (!cell || cell->layer > brush->layer)
        return;
    if (style == STYLE_REVERSE) /* the glyph is a hole that shows the arena's colour */
        *cell = cell_blank(look->palette.background);
    else
        dots_uncover(brush->view, cell);
    color_cell(brush, cell);
    cell->code = (look->charset == CHARSET_ALL ? glyph : (uint32_t)brush->ascii_char) & CELL_CODE;
    cell->style = style;
    if (look->charset == CHARSET_ASCII && brush->layer > LAYER_SOLID && style != STYLE_REVERSE)
        cell->style = STYLE_BOLD;
}
