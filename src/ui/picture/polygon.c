#include "ui/picture/polygon.h"

#include "engine/angle.h"
#include "engine/rng.h"

enum { ROCK_CORNERS = 9 };

static void add(Polygon *polygon, const Viewport *view, Vec corner, double radius)
{
    polygon->corners[polygon->count++] = dots_offset(view, vec_scale(corner, radius));
}

Polygon polygon_turned(const Viewport *view, const Shape *shape, const Vec corners[], int count)
{
    Polygon polygon = {.count = 0};
    for (int i = 0; i < count; i++)
        add(&polygon, view, vec_rotate(corners[i], shape->along), clamp(shape->radius, 0, 1));
    return polygon;
}

Polygon polygon_of(const Viewport *view, const Shape *shape)
{
    /* In radii. A long nose and swept wings cannot be taken for each other. */
    static const Vec ship[] = {{1.8, 0},   {0.1, 0.5},     {-1.05, 0.95},
                               {-0.55, 0}, {-1.05, -0.95}, {0.1, -0.5}};
    static const Vec saucer[] = {{1.35, -0.1},  {0.55, 0.35},  {0.35, 0.95}, {-0.35, 0.95},
                                 {-0.55, 0.35}, {-1.35, -0.1}, {-0.7, -0.7}, {0.7, -0.7}};
    const double radius = clamp(shape->radius, 0, 1);
    Rng rng = {(uint64_t)shape->number};
    Polygon polygon = {.count = 0};
    if (shape->kind == SHAPE_SHIP) {
        polygon = polygon_turned(view, shape, ship, COUNT_OF(ship));
    } else if (shape->kind == SHAPE_SAUCER) {
        for (int i = 0; i < COUNT_OF(saucer); i++)
            add(&polygon, view, saucer[i], radius);
    } else if (shape->kind == SHAPE_ROCK) {
        const double start = rng_between(&rng, 0, 360);
        for (int i = 0; i < ROCK_CORNERS; i++)
            add(&polygon, view, angle_direction(start + 360.0 * i / ROCK_CORNERS),
                radius * rng_between(&rng, 0.72, 1.22));
    } else {
        const Vec turn = angle_direction(360.0 / POLYGON_MAX_CORNERS);
        for (Vec corner = {1, 0}; polygon.count < POLYGON_MAX_CORNERS;
             corner = vec_rotate(corner, turn))
            add(&polygon, view, corner, radius);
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
