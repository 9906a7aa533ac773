#include "ui/picture/backdrop.h"

enum {
    CELLS_PER_STAR = 19,
    CELLS_PER_GALAXY_STAR = 11,
    /* Cells of one background can share a colour code, so more steps look smoother but
     * cost bytes. */
    NEBULA_STEPS = 7,
    GLOW_STEPS = 16,
};

/* These are thicknesses of the galaxy: where its ragged edge ends, and where its core begins. */
#define GALAXY_FRINGE 0.3
#define GALAXY_CORE 0.7

static bool can_blend(const Look *look)
{
    return look->palette.background & COLOR_DIRECT;
}

static uint32_t hash_cell(int x, int y)
{
    uint32_t hash = (uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0x85ebca77U;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    return hash ^ hash >> 13;
}

/* A hash of the cell's position decides whether it has a star. Stars thus never move, and are sent
 * only once. */
static void scatter_star(const Palette *palette, Cell *cell, int x, int y)
{
    const uint32_t hash = hash_cell(x, y);
    if (hash % CELLS_PER_STAR != 1)
        return;
    cell->code = (uint16_t)(0x2800 | 1U << (hash >> 8) % 8);
    cell->fore = palette_ink(palette, cell->back, ROLE_FAINT, (hash >> 12) % 8 / 11.0);
}

/* Returns a wave from -1 to 1, with a period of 1. Parabolas are as good as a sine here, and far
 * quicker. */
static double wave(double x)
{
    const double phase = 2 * (x + 8 - (int)(x + 8)) - 1;
    return 4 * phase * (1 - fabs(phase));
}

/* Returns the tint at a point of the unit square: from -NEBULA_STEPS for the first nebula's colour
 * to NEBULA_STEPS for the second's. */
static int nebula_at(double x, double y)
{
    const double warped = x * 0.55 + y * 0.5 + 0.09 * wave(y * 1.1 - x * 0.7 + 0.2);
    return (int)(NEBULA_STEPS * wave(warped - 0.02) * (0.72 + 0.3 * wave(x * 0.9 - y * 0.6 + 0.6)));
}

void backdrop_draw(Canvas *canvas, Rect area)
{
    const Look *look = canvas->look;
    const Theme *theme = &look->palette.theme;
    const bool clouds = look->detail.stars && can_blend(look);
    Color tints[2 * NEBULA_STEPS + 1];
    canvas_fill(canvas, area, look->palette.background);
    for (int i = -NEBULA_STEPS; clouds && i <= NEBULA_STEPS; i++)
        tints[i + NEBULA_STEPS] = COLOR_DIRECT | rgb_mix(theme->background, theme->nebulae[i > 0],
                                                         fabs((double)i) / NEBULA_STEPS);
    for (int y = 0; look->detail.stars && y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            Cell *cell = canvas_at(canvas, area.x + x, area.y + y);
            if (cell && clouds)
                cell->back = (tints[NEBULA_STEPS +
                                    nebula_at((double)x / area.width, (double)y / area.height)]) &
                             CELL_BACK;
            if (cell)
                scatter_star(&look->palette, cell, x, y);
        }
    }
}

/* Returns how thick the galaxy is at a point of the unit square: 1 along its middle, and below 0
 * outside it. */
static double galaxy_at(double x, double y)
{
    const double half_width = 0.27;
    return 1 - fabs(y - 0.78 + 0.6 * x + 0.05 * wave(1.3 * x + 0.4 * y)) / half_width;
}

void backdrop_add_galaxy(const Viewport *view)
{
    const Look *look = view->canvas->look;
    const Palette *palette = &look->palette;
    const Rect area = view->area;
    if (!view->wraps || !look->detail.stars || !palette->background)
        return;
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const uint32_t hash = hash_cell(y, x);
            const double ragged = (hash & 0xff) / 255.0 * GALAXY_FRINGE;
            const double thickness = galaxy_at((double)x / area.width, (double)y / area.height);
            Cell *cell = canvas_at(view->canvas, area.x + x, area.y + y);
            const bool core = thickness > GALAXY_CORE && !can_blend(look);
            if (!cell || (cell->code != ' ' && !core) || thickness < ragged)
                continue;
            if (!core && (hash >> 8) % CELLS_PER_GALAXY_STAR == 0) {
                cell->code = U'·';
                cell->fore = palette_ink(palette, cell->back, ROLE_FAINT, 0.5 * thickness);
            } else if (!can_blend(look)) {
                cell->code = core ? U'▒' : U'░';
                cell->fore = palette->cloud;
            }
        }
    }
}

static bool is_fire(const Shape *shape)
{
    return shape->kind == SHAPE_FLASH && shape->role == ROLE_WARNING;
}

/* `near` runs from 0 at the edge of the glow to 1 at its centre, where fire is yellow. */
static void light_cell(const Look *look, const Shape *shape, double near, Cell *cell)
{
    const Theme *theme = &look->palette.theme;
    const bool fire = is_fire(shape);
    const double share =
        floor(shape->strength * near * (fire ? sqrt(near) : near) * GLOW_STEPS + 0.5) / GLOW_STEPS;
    const Rgb color = rgb_mix(theme->roles[shape->role].painted, theme->roles[ROLE_FUEL].painted,
                              fire * share * share * share);
    if (can_blend(look) && share > 0) {
        cell->back = (COLOR_DIRECT | rgb_mix(cell->back & COLOR_VALUE, color, share)) & CELL_BACK;
    } else if (share > 0.2) { /* without RGB, a shade character mixes the two colours */
        cell->code = share > 0.6 ? U'▓' : share > 0.35 ? U'▒' : U'░';
        cell->fore = palette_ink(&look->palette, cell->back, shape->role, 1);
        cell->layer = LAYER_SPARK;
    }
}

void backdrop_glow(const Viewport *view, const Shape *shape)
{
    const Look *look = view->canvas->look;
    const double radius = clamp(shape->radius, 0, 1);
    /* The reach is in cells. The glow is centred on a cell, so it changes only when its source
     * enters another cell. */
    const Vec reach = {radius * view->area.width, radius * view->area.height};
    const Dot centre = dots_at(dots_place(view, shape, 1));
    /* A glow of a single row would look like a bar. */
    if (!(can_blend(look) || is_fire(shape)) || reach.y < 1.2)
        return;
    for (int y = -(int)reach.y; y <= (int)reach.y; y++) {
        for (int x = -(int)reach.x; x <= (int)reach.x; x++) {
            Cell *cell =
                dots_cell(view, (Dot){centre.x + x * DOTS_ACROSS, centre.y + y * DOTS_DOWN});
            if (cell)
                light_cell(look, shape, 1 - lesser(1, vec_length(vec(x / reach.x, y / reach.y))),
                           cell);
        }
    }
}
