#include "engine/collide.h"

int collide_any(Vec point, const Vec *centres, int count, double reach)
{
    for (int i = 0; i < count; i++)
        if (collide_circles(point, centres[i], reach))
            return i;
    return -1;
}

int collide_nearest(Vec point, const Vec *centres, int count)
{
    int nearest = -1;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        const Vec apart = vec_sub(centres[i], point);
        if (vec_dot(apart, apart) < least) {
            least = vec_dot(apart, apart);
            nearest = i;
        }
    }
    return nearest;
}

double collide_path_distance(Vec from, Vec to, const Vec *centres, int count)
{
    const Vec path = vec_sub(to, from);
    const double square = vec_dot(path, path);
    /* The path's nearest point to a centre is the centre's projection, clamped to the path's ends.
     * An inverse of 0 makes a path of no length act as a point. */
    const double inverse = square > 1e-300 ? 1 / square : 0;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        const Vec offset = vec_sub(centres[i], from);
        const Vec miss = vec_step(offset, path, -clamp(vec_dot(offset, path) * inverse, 0, 1));
        least = lesser(least, vec_dot(miss, miss));
    }
    return sqrt(least);
}

bool collide_path(Vec from, Vec to, Vec centre, double reach)
{
    return collide_path_distance(from, to, &centre, 1) <= reach;
}

bool collide_passed(Body before, Body after, double reach)
{
    const double brisk_speed = 0.05;
    return collide_circles(after.pos, vec(0, 0), reach) && vec_length(after.vel) > brisk_speed &&
           vec_dot(before.pos, before.vel) < 0 && vec_dot(after.pos, after.vel) >= 0;
}
