/* Collision tests between circles, straight paths and the walls of the unit square. Shapes that
 * only just touch count as colliding. */
#pragma once

#include "engine/body.h"

/* Whether two centres are within `reach`, the sum of the radii. */
static inline bool collide_circles(Vec a, Vec b, double reach)
{
    /* Comparing squares would round differently at exact contact, so that test only rules out
     * distant pairs. */
    const Vec apart = vec_sub(a, b);
    const double square = vec_dot(apart, apart);
    return square <= 2 * reach * reach && sqrt(square) <= reach;
}

static inline bool collide_wall(Vec centre, double radius)
{
    return centre.x <= radius || centre.y <= radius || centre.x >= 1 - radius ||
           centre.y >= 1 - radius;
}

/* Returns the distance to the nearest wall, which is negative outside the square. */
static inline double collide_wall_distance(Vec point)
{
    return lesser(lesser(point.x, 1 - point.x), lesser(point.y, 1 - point.y));
}

/* Returns the index of the first of `centres` within `reach` of the point, or -1. */
int collide_any(Vec point, const Vec *centres, int count, double reach);

/* Returns the index of the nearest of `centres` (the lowest in a tie), or -1 if `count` is 0. */
int collide_nearest(Vec point, const Vec *centres, int count);

/* Returns the least distance from a straight path to any of `centres`, or INFINITY if `count` is
 * 0. */
double collide_path_distance(Vec from, Vec to, const Vec *centres, int count);

/* Whether a straight path comes within `reach` of the centre. */
bool collide_path(Vec from, Vec to, Vec centre, double reach);

/* Detects a near miss. `before` and `after` are one body's motion relative to another, at two
 * moments. True if the closest approach fell between those moments, within `reach`, and not at a
 * crawl. */
bool collide_passed(Body before, Body after, double reach);
