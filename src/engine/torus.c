#include "engine/torus.h"

#include "engine/collide.h"

static double wrap(double value)
{
    const double wrapped = value - floor(value);
    return wrapped < 1 ? wrapped : 0; /* a tiny negative value rounds up to 1 */
}

Vec torus_wrap(Vec point)
{
    return vec(wrap(point.x), wrap(point.y));
}

Vec torus_offset(Vec from, Vec to)
{
    const Vec direct = vec_sub(to, from);
    return vec(direct.x - floor(direct.x + 0.5), direct.y - floor(direct.y + 0.5));
}

bool torus_meet(Body a, Body b, double reach)
{
    const Vec path = vec_scale(vec_sub(a.vel, b.vel), TICK_SECONDS);
    return collide_path(vec(0, 0), path, torus_offset(a.pos, b.pos), reach);
}
