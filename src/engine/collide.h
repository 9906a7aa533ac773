/* Contact between circles, paths and the walls of the unit square. Touching includes equality. */
#pragma once

#include "engine/body.h"

/* Whether two centres are within `reach`, the sum of the radii. */
static inline bool collide_circles(Vec a, Vec b, double reach)
{
    /* Squaring the reach would round differently at exact contact, so it only rules out. */
    const Vec apart = vec_sub(a, b);
    const double square = vec_dot(apart, apart);
    return square <= 2 * reach * reach && sqrt(square) <= reach;
}

static inline bool collide_wall(Vec centre, double radius)
{
    return centre.x <= radius || centre.y <= radius || centre.x >= 1 - radius ||
           centre.y >= 1 - radius;
}

/* To the nearest wall; negative outside the square. */
static inline double collide_wall_distance(Vec point)
{
    return lesser(lesser(point.x, 1 - point.x), lesser(point.y, 1 - point.y));
}

/* The first of `centres` within `reach` of the point, or -1. */
int collide_any(Vec point, const Vec *centres, int count, double reach);

/* The nearest of `centres`, the first among equals, or -1 if there are none. */
int collide_nearest(Vec point, const Vec *centres, int count);

/* The least distance from a straight path to any of `centres`; infinite if there are none. */
double collide_path_distance(Vec from, Vec to, const Vec *centres, int count);

bool collide_path(Vec from, Vec to, Vec centre, double reach);

/* Whether a body, as seen from another, has come nearest to it between two moments: within `reach`,
 * and briskly enough to be called a miss. */
bool collide_passed(Body before, Body after, double reach);
