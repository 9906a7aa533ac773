#include "engine/torus.h"

#include "engine/collide.h"

static double wrap(double value)
{
    if (value > 0 && value < 1)
        return value;
    const double wrapped = value - floor(value);
    return wrapped < 1 ? wrapped : 0; /* a tiny negative value rounds up to 1 */
}

Vec torus_wrap(Vec point)
{
    return vec(wrap(point.x), wrap(point.y));
}

/* Returns the nearest whole number, rounding halves up. The usual cases need no call of floor(). */
static double nearest_whole(double value)
{
    const double raised = value + 0.5;
    return raised >= -1 && raised < 2 ? (raised >= 1) - (raised < 0) : floor(raised);
}

Vec torus_offset(Vec from, Vec to)
{
    const Vec direct = vec_sub(to, from);
    return vec(direct.x - nearest_whole(direct.x), direct.y - nearest_whole(direct.y));
}

bool torus_meet(Body a, Body b, double reach)
{
    const Vec path = vec_scale(vec_sub(a.vel, b.vel), TICK_SECONDS);
    return collide_path(vec(0, 0), path, torus_offset(a.pos, b.pos), reach);
}
