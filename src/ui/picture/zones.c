#include "ui/picture/zones.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "ui/picture/bodies.h"

enum { WELL_SPOKES = 8, WELL_STEPS = 3, SPARSE_RING_GAP = 6 };

/* These are in world units. */
#define MARK_SPACING 0.13
#define MAX_LINE_RADIUS 0.015

static bool is_danger(const Shape *zone)
{
    return zone->badge == BADGE_HUNTER;
}

static Brush brush_for(const Viewport *view, const Shape *zone)
{
    if (is_danger(zone))
        return (Brush){view, LAYER_WARNING, zone->role, 1, '!'};
    return (Brush){view, LAYER_GUIDE, zone->role, 1, 'o'};
}

static Dot dot_of(const Viewport *view, Vec point)
{
    return dots_at(dots_place(view, &(Shape){.at = point}, 1));
}

/* Plots a dot. A tinted cell is a blank until it gets one, since a blank is the cheapest to send.
 */
static void plot(const Brush *brush, Dot dot)
{
    Cell *cell = dots_cell(brush->view, dot);
    if (cell && cell->code == ' ' && cell->layer == brush->layer)
        cell->layer = LAYER_EMPTY;
    dots_plot(brush, dot);
}

/* Marks a cell inside a danger. The marks thicken as its time comes. Only ASCII, which has no dots
 * for an exact edge, marks the cells of the rim. */
static void fill_cell(const Viewport *view, const Shape *zone, Dot place, bool on_rim)
{
    const Palette *palette = &view->canvas->look->palette;
    const Dot dot = {place.x * DOTS_ACROSS, place.y * DOTS_DOWN};
    const bool imminent = zone->stage == ZONE_IMMINENT;
    Brush brush = {view, LAYER_WARNING, zone->role, 1, '#'};
    Cell *cell = dots_cell(view, dot);
    if (!cell)
        return;
    if (palette->danger && cell->layer < LAYER_WARNING)
        *cell = (Cell){.code = ' ', .layer = LAYER_WARNING};
    if (palette->danger)
        cell->back = palette->danger & CELL_BACK;
    if (zone->stage == ZONE_ACTIVE) {
        dots_glyph(&brush, dot, U'▓', STYLE_NORMAL);
    } else if (canvas_is_ascii(view->canvas)) {
        brush.ascii_char = (char)(on_rim ? '!' : imminent ? ':' : '.');
        if (cell->layer < LAYER_WARNING || cell->code != '!')
            dots_glyph(&brush, dot, 0, STYLE_BOLD);
    } else if (imminent || (!palette->danger && (place.x + place.y) % 2 == 0)) {
        plot(&brush, (Dot){dot.x, dot.y + 1});
        if (imminent)
            plot(&brush, (Dot){dot.x + 1, dot.y + 3});
    }
}

/* Whether the middle of a cell is within `reach` of the zone's line or centre. */
static bool reaches(const Viewport *view, const Shape *zone, double reach, int x, int y)
{
    const Vec middle = {(x + 0.5) / view->area.width, 1 - (y + 0.5) / view->area.height};
    return collide_path_distance(zone->at, vec_add(zone->at, zone->along), &middle, 1) <= reach;
}

/* Fills the cells whose middles are inside the zone. A thin band takes every cell on its way. */
static void fill(const Viewport *view, const Shape *zone)
{
    const Rect area = view->area;
    const Vec end = vec_add(zone->at, zone->along);
    const Vec aside = vec_left(vec_unit(zone->along));
    const double half_cell = greater(fabs(aside.x) / area.width, fabs(aside.y) / area.height) / 2;
    const double reach = greater(zone->radius, half_cell);
    const Dot first =
        dot_of(view, vec(lesser(zone->at.x, end.x) - reach, greater(zone->at.y, end.y) + reach));
    const Dot last =
        dot_of(view, vec(greater(zone->at.x, end.x) + reach, lesser(zone->at.y, end.y) - reach));
    for (int y = first.y / DOTS_DOWN - 1; y <= last.y / DOTS_DOWN; y++) {
        for (int x = first.x / DOTS_ACROSS - 1; x <= last.x / DOTS_ACROSS; x++) {
            if (!reaches(view, zone, reach, x, y))
                continue;
            const bool inner =
                reaches(view, zone, reach, x - 1, y) && reaches(view, zone, reach, x + 1, y) &&
                reaches(view, zone, reach, x, y - 1) && reaches(view, zone, reach, x, y + 1);
            fill_cell(view, zone, (Dot){x, y}, !inner);
        }
    }
}

/* Plots one in every `gap` dots of a circle. */
static void plot_circle(const Brush *brush, const Shape *zone, int gap)
{
    const Vec centre = dots_place(brush->view, zone, 1);
    const int count = 8 * (1 + (int)(zone->radius * brush->view->area.height * DOTS_DOWN)) / gap;
    for (int i = 0; i < count; i++) {
        const Vec outwards = vec_scale(angle_direction(360.0 * i / count), zone->radius);
        plot(brush, dots_at(vec_add(centre, dots_offset(brush->view, outwards))));
    }
}

static void draw_area(const Viewport *view, const Shape *zone)
{
    const Brush brush = brush_for(view, zone);
    const Detail *detail = &view->canvas->look->detail;
    const bool sparse = zone->stage != ZONE_ACTIVE || detail->by_cells || !detail->rich;
    if (is_danger(zone))
        fill(view, zone);
    if (!is_danger(zone))
        plot_circle(&brush, zone, sparse && !zone->large ? SPARSE_RING_GAP : 1);
    else if (zone->stage != ZONE_ACTIVE && !canvas_is_ascii(view->canvas))
        plot_circle(&brush, zone, 1);
    if (is_danger(zone) && zone->stage != ZONE_ACTIVE)
        dots_glyph(&brush, dot_of(view, zone->at), '!', STYLE_REVERSE);
}

static void plot_edge(const Brush *brush, Vec from, Vec along)
{
    const Vec size = dots_offset(brush->view, along);
    const int count = 1 + (int)greater(fabs(size.x), fabs(size.y));
    for (int i = 0; i <= count; i++)
        plot(brush, dot_of(brush->view, vec_step(from, along, (double)i / count)));
}

/* A wide band is a lane, and has two edges and arrows. Any other is a line. */
static void draw_band(const Viewport *view, const Shape *zone)
{
    const Brush brush = brush_for(view, zone);
    const Vec way = vec_unit(zone->along);
    const Vec aside = vec_scale(vec_left(way), zone->radius);
    const double length = lesser(vec_length(zone->along), 2);
    if (!is_danger(zone)) {
        dots_line(brush, dot_of(view, zone->at), dot_of(view, vec_add(zone->at, zone->along)));
        return;
    }
    fill(view, zone);
    if (zone->stage == ZONE_ACTIVE)
        return;
    const bool lane = zone->radius > MAX_LINE_RADIUS;
    for (int side = -lane; !canvas_is_ascii(view->canvas) && side <= lane; side += 2)
        plot_edge(&brush, vec_step(zone->at, aside, side), zone->along);
    for (int i = 1; i * MARK_SPACING < length; i++) {
        const Dot dot = dot_of(view, vec_step(zone->at, way, i * MARK_SPACING));
        if (lane)
            bodies_draw_arrow(brush, dot, way);
        else if (!view->canvas->look->palette.danger && !canvas_is_ascii(view->canvas))
            dots_glyph(&brush, dot, '!', STYLE_BOLD);
    }
}

/* Draws arrows that point at the middle, and step towards it as the shape's number grows. */
static void draw_well(const Viewport *view, const Shape *zone)
{
    const Look *look = view->canvas->look;
    const int step = look->motion && !look->detail.by_cells ? zone->number % WELL_STEPS : 0;
    const Vec centre = bodies_cell_middle(dots_place(view, zone, 1));
    Brush brush = brush_for(view, zone);
    brush.strength = zone->strength;
    for (int i = 0; i < WELL_SPOKES; i++) {
        const Vec outwards = vec_scale(angle_direction(360.0 * i / WELL_SPOKES), zone->radius);
        const Vec offset = dots_offset(view, vec_scale(outwards, 1 - 0.22 * step));
        brush.ascii_char = "</v\\>/^\\"[i];
        dots_glyph(&brush, dots_at(vec_add(centre, offset)),
                   (is_danger(zone) ? U"◀◣▼◢▶◥▲◤" : U"←↙↓↘→↗↑↖")[i], STYLE_NORMAL);
    }
    brush.ascii_char = zone->ascii_char;
    if (zone->glyph)
        dots_glyph(&brush, dots_at(centre), zone->glyph, STYLE_NORMAL);
}

/* Draws four corners round the place, and the shape's sign in it. */
static void draw_arrival(const Viewport *view, const Shape *zone)
{
    const Dot middle = dot_of(view, zone->at);
    const Dot reach = {DOTS_ACROSS * (int)(zone->radius * view->area.width + 1),
                       DOTS_DOWN * int_max(1, (int)(zone->radius * view->area.height + 0.5))};
    Brush brush = {view, LAYER_WARNING, zone->role, 1};
    for (int i = 0; i < 4; i++) {
        brush.ascii_char = "[][]"[i];
        dots_glyph(
            &brush,
            (Dot){middle.x + (i % 2 ? reach.x : -reach.x), middle.y + (i / 2 ? reach.y : -reach.y)},
            U"┏┓┗┛"[i], STYLE_NORMAL);
    }
    const bool warns = zone->ascii_char == '!';
    brush = (Brush){view, LAYER_LABEL, warns ? ROLE_WARNING : zone->role, 1, zone->ascii_char};
    dots_glyph(&brush, middle, (uint32_t)zone->ascii_char, warns ? STYLE_REVERSE : STYLE_BOLD);
}

void zones_draw(const Viewport *view, const Shape *shape)
{
    const Viewport bounded = {view->canvas, view->area}; /* only an area crosses an edge */
    Shape zone = *shape;
    zone.radius = clamp(zone.radius, 0, 1);
    if (zone.kind == SHAPE_BAND)
        draw_band(&bounded, &zone);
    else if (zone.kind == SHAPE_AREA)
        draw_area(view, &zone);
    else if (zone.kind == SHAPE_WELL)
        draw_well(&bounded, &zone);
    else
        draw_arrival(&bounded, &zone);
}
