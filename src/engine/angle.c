#include "engine/angle.h"

double angle_wrap(double degrees)
{
    const double wrapped = degrees - 360 * floor(degrees / 360);
    return wrapped >= 0 && wrapped < 360 ? wrapped : 0;
}

/* The cosine and sine, by Taylor series in Horner form. For angles of up to an eighth of a turn,
 * nine terms are exact to the last bit. */
static Vec small_direction(double radians)
{
    const double square = radians * radians;
    double cosine = 1;
    double sine = 1;
    for (int n = 16; n > 0; n -= 2) {
        cosine = 1 - cosine * square / (n * (n - 1));
        sine = 1 - sine * square / (n * (n + 1));
    }
    return vec(cosine, sine * radians);
}

Vec angle_direction(double degrees)
{
    const double wrapped = angle_wrap(degrees);
    /* Quarter turns are exact, so the series is used only for the remainder, of at most 45
     * degrees. */
    const int quarters = (int)((wrapped + 45) / 90);
    Vec direction = small_direction((wrapped - 90 * quarters) * (ANGLE_PI / 180));
    for (int i = 0; i < quarters % 4; i++)
        direction = vec_left(direction);
    return direction;
}

int angle_octant(Vec direction)
{
    const double half_octant = 0.41421356237309503; /* tan 22.5 degrees */
    if (fabs(direction.y) <= half_octant * fabs(direction.x))
        return direction.x >= 0 ? 0 : 4;
    if (fabs(direction.x) <= half_octant * fabs(direction.y))
        return direction.y > 0 ? 2 : 6;
    if (direction.y > 0)
        return direction.x > 0 ? 1 : 3;
    return direction.x > 0 ? 7 : 5;
}
