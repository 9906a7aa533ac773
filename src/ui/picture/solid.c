#include "ui/picture/solid.h"

#include "engine/angle.h"
#include "engine/rng.h"
#include "ui/picture/blocks.h"

enum { ROCK_CORNERS = 9, CRATERS = 3, MAX_PITS = 12 };

#define AURA_LIGHT 0.3
#define DIM_LIGHT 0.6
#define MIN_CRATERED_RADIUS 5.5 /* in dots; a smaller rock has no room for craters */

static void add_corner(Polygon *polygon, const Viewport *view, Vec corner, double radius)
{
    polygon->corners[polygon->count++] = dots_offset(view, vec_scale(corner, radius));
}

Polygon polygon_turned(const Viewport *view, const Shape *shape, const Vec corners[], int count)
{
    Polygon polygon = {.count = 0};
    for (int i = 0; i < count; i++)
        add_corner(&polygon, view, vec_rotate(corners[i], shape->along),
                   clamp(shape->radius, 0, 1));
    return polygon;
}

Polygon polygon_of(const Viewport *view, const Shape *shape)
{
    /* Corners are in radii. The ship's long nose and swept wings make its heading plain. */
    static const Vec ship[] = {{SHIP_NOSE, 0}, {-1.05, 1}, {-0.6, 0}, {-1.05, -1}};
    static const Vec saucer[] = {{1.35, -0.1},  {0.55, 0.35},  {0.35, 0.95}, {-0.35, 0.95},
                                 {-0.55, 0.35}, {-1.35, -0.1}, {-0.7, -0.7}, {0.7, -0.7}};
    const double radius = clamp(shape->radius, 0, 1);
    Rng rng = {(uint64_t)shape->number};
    Polygon polygon = {.count = 0};
    if (shape->kind == SHAPE_SHIP) {
        polygon = polygon_turned(view, shape, ship, COUNT_OF(ship));
    } else if (shape->kind == SHAPE_SAUCER) {
        for (int i = 0; i < COUNT_OF(saucer); i++)
            add_corner(&polygon, view, saucer[i], radius);
    } else if (shape->kind == SHAPE_ROCK) {
        const double start = rng_between(&rng, 0, 360);
        for (int i = 0; i < ROCK_CORNERS; i++)
            add_corner(&polygon, view, angle_direction(start + 360.0 * i / ROCK_CORNERS),
                       radius * rng_between(&rng, 0.72, 1.22));
    } else {
        const Vec turn = angle_direction(360.0 / POLYGON_MAX_CORNERS);
        for (Vec corner = {1, 0}; polygon.count < POLYGON_MAX_CORNERS;
             corner = vec_rotate(corner, turn))
            add_corner(&polygon, view, corner, radius);
    }
    return polygon;
}

int polygon_crossings(const Polygon *polygon, double y, double crossings[POLYGON_MAX_CORNERS])
{
    int count = 0;
    Vec from = polygon->corners[polygon->count - 1];
    for (int i = 0; i < polygon->count; from = polygon->corners[i++]) {
        const Vec to = polygon->corners[i];
        if ((from.y <= y) != (to.y <= y))
            crossings[count++] = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
    }
    return count;
}

void polygon_bounds(const Polygon *polygon, Vec *least, Vec *most)
{
    *least = *most = vec(0, 0);
    for (int i = 0; i < polygon->count; i++) {
        const Vec corner = polygon->corners[i];
        *least = vec(lesser(least->x, corner.x), lesser(least->y, corner.y));
        *most = vec(greater(most->x, corner.x), greater(most->y, corner.y));
    }
}

typedef struct {
    const Viewport *view;
    const Shape *shape;
    Vec place;
    Vec radius; /* in dots, across and down */
    int shades;
    Vec craters[CRATERS]; /* in radii */
    int crater_count;
    Dot pits[MAX_PITS];
    int pit_count;
} Solid;

/* Where the outline crosses each row of samples in one row of cells, in samples. */
typedef struct {
    int at[BLOCK_SIDE][POLYGON_MAX_CORNERS];
    int counts[BLOCK_SIDE];
} Crossings;

/* Returns the brightness, from 0 to 1, at a point that is given in radii with y down. */
static double light_at(const Solid *solid, Vec point)
{
    static const Vec towards_light = {-0.5, -0.58};
    const double facing_light = 0.64;     /* the z that makes towards_light a unit vector */
    if (solid->shape->kind == SHAPE_SHIP) /* brightest at the nose */
        return 0.6 + 0.3 * vec_dot(point, vec(solid->shape->along.x, -solid->shape->along.y));
    if (solid->shape->kind == SHAPE_HALO) /* an aura fades outwards, so as not to look solid */
        return vec_length(point) < 0.65 ? AURA_LIGHT : 0;
    point = vec_limit(point, 0.92);
    double light = vec_dot(point, towards_light) + sqrt(1 - vec_dot(point, point)) * facing_light;
    for (int i = 0; i < solid->crater_count; i++)
        if (vec_distance(point, solid->craters[i]) < 0.3 - 0.05 * i)
            light -= 0.3;
    if (solid->shape->kind == SHAPE_BALL)
        return 0.45 + 0.5 * light;
    light = 0.14 + 0.84 * light * fabs(light);
    /* A mine fades towards the background until it is a danger. */
    if (solid->shape->kind != SHAPE_SPHERE || solid->shape->role != ROLE_MINE ||
        solid->shape->badge == BADGE_HUNTER)
        return light;
    return DIM_LIGHT * light + (1 - DIM_LIGHT) * solid->view->canvas->look->palette.on_light;
}

static Color shade_at(const Solid *solid, double x, double y)
{
    const Vec point = {(x - solid->place.x) / solid->radius.x,
                       (y - solid->place.y) / solid->radius.y};
    const int steps = solid->shades - 1;
    const double light = steps ? floor(light_at(solid, point) * steps + 0.65) / steps : 0.67;
    return palette_shade(&solid->view->canvas->look->palette, solid->shape->role, light);
}

/* Returns the braille dots of the pits that lie in the cell. */
static unsigned pits_in(const Solid *solid, Dot corner)
{
    unsigned bits = 0;
    for (int i = 0; i < solid->pit_count; i++) {
        const Dot pit = {solid->pits[i].x - corner.x, solid->pits[i].y - corner.y};
        if (pit.x >= 0 && pit.x < DOTS_ACROSS && pit.y >= 0 && pit.y < DOTS_DOWN)
            bits |= dots_braille(pit);
    }
    return bits;
}

/* A full cell shows a rock's pits, or else two shades, one in each half. */
static Cell full_cell(const Solid *solid, Dot corner)
{
    const double middle = corner.x + DOTS_ACROSS / 2.0;
    const Color top = shade_at(solid, middle, corner.y + 1);
    const Color bottom = shade_at(solid, middle, corner.y + 3);
    const unsigned pits = pits_in(solid, corner);
    if (pits) {
        const Palette *palette = &solid->view->canvas->look->palette;
        return cell_of(BRAILLE_BLANK | pits, palette_shade(palette, solid->shape->role, 0), top,
                       STYLE_NORMAL);
    }
    if (!solid->view->canvas->look->detail.rich) /* the lean look paints no background */
        return cell_of(U'█', top, COLOR_DEFAULT, STYLE_NORMAL);
    return top == bottom ? cell_of(U'█', top, top, STYLE_NORMAL)
                         : cell_of(U'▄', bottom, top, STYLE_NORMAL);
}

static void draw_cell(const Solid *solid, Dot corner, BlockMask mask)
{
    const Look *look = solid->view->canvas->look;
    Cell *cell = dots_cell(solid->view, corner);
    /* A ship hides the shots that leave it. */
    const Layer layer = solid->shape->kind == SHAPE_SHIP ? LAYER_SHIP : LAYER_SOLID;
    if (!cell || !mask || cell->layer > layer)
        return;
    Cell drawn = *cell;
    dots_uncover(solid->view, &drawn);
    if (solid->shape->kind == SHAPE_ROCK && cell->layer == LAYER_SOLID)
        drawn = cell_blank(look->palette.background); /* a dark seam keeps two rocks apart */
    const int covered = blocks_put_finely(
        &drawn, look->cells, mask, shade_at(solid, corner.x + DOTS_ACROSS / 2.0, corner.y + 2));
    /* A cell has two colours, so of two edges that meet in it, the larger shows. */
    const bool other_edge = cell->layer == LAYER_SOLID && cell->coverage <= BLOCK_SAMPLES / 2;
    if (covered == 0 || (other_edge && cell->coverage > covered))
        return;
    *cell = covered == BLOCK_SAMPLES ? full_cell(solid, corner) : drawn;
    cell->layer = layer;
    cell->coverage = (uint8_t)covered;
}

static void find_crossings(const Polygon *outline, Vec place, int top, Crossings *found)
{
    for (int row = 0; row < BLOCK_SIDE; row++) {
        double exact[POLYGON_MAX_CORNERS];
        const double y = top + (row + 0.5) * DOTS_DOWN / BLOCK_SIDE;
        found->counts[row] = polygon_crossings(outline, y - place.y, exact);
        for (int i = 0; i < found->counts[row]; i++)
            found->at[row][i] = (int)floor((place.x + exact[i]) * BLOCK_SIDE / DOTS_ACROSS + 0.5);
    }
}

/* A sample is inside if an odd number of crossings lie to its left. */
static BlockMask cell_mask(const Crossings *crossings, int column)
{
    BlockMask mask = 0;
    for (int row = 0; row < BLOCK_SIDE; row++) {
        for (int i = 0; i < crossings->counts[row]; i++) {
            const int first = int_clamp(crossings->at[row][i] - column * BLOCK_SIDE, 0, BLOCK_SIDE);
            mask ^= (BlockMask)(0xffU << first & 0xff) << row * BLOCK_SIDE;
        }
    }
    return mask;
}

void solid_draw(const Viewport *view, const Shape *shape, Vec place, const Polygon *outline)
{
    const bool moves = !vec_is_zero(shape->velocity) || shape->kind == SHAPE_BALL;
    const Detail *detail = shape->kind == SHAPE_SHIP && !view->canvas->look->detail.by_cells
                               ? &DETAILS[DETAIL_FULL] /* shading shows the heading */
                               : &view->canvas->look->detail;
    Solid solid = {view, shape, place, dots_offset(view, vec(shape->radius, -shape->radius)),
                   moves ? detail->shades : PALETTE_SHADES};
    Rng rng = {~(uint64_t)shape->number};
    Crossings crossings;
    Vec least;
    Vec most;
    if (!(solid.radius.x > 0))
        return;
    while (shape->kind == SHAPE_ROCK && solid.radius.x > MIN_CRATERED_RADIUS &&
           solid.crater_count < CRATERS)
        solid.craters[solid.crater_count++] = rng_point(&rng, -0.55, 0.55);
    while (shape->kind == SHAPE_ROCK && solid.shades > 1 &&
           solid.pit_count < int_min(MAX_PITS, (int)(1.4 * solid.radius.x)))
        solid.pits[solid.pit_count++] =
            dots_at(vec_step(place, rng_point(&rng, -0.65, 0.65), solid.radius.x));
    polygon_bounds(outline, &least, &most);
    const Dot first =
        dots_at(vec((place.x + least.x) / DOTS_ACROSS, (place.y + least.y) / DOTS_DOWN));
    const Dot last = dots_at(vec((place.x + most.x) / DOTS_ACROSS, (place.y + most.y) / DOTS_DOWN));
    for (int row = first.y; row <= last.y; row++) {
        find_crossings(outline, place, row * DOTS_DOWN, &crossings);
        for (int column = first.x; column <= last.x; column++)
            draw_cell(&solid, (Dot){column * DOTS_ACROSS, row * DOTS_DOWN},
                      cell_mask(&crossings, column));
    }
}
