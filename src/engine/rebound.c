#include "engine/rebound.h"

#include "engine/collide.h"

/* A disc that rebounds this often in one flight is wedged, and waits where it is. */
enum { MAX_IMPACTS = 8 };

double obstacle_distance(const Obstacle *obstacle, Vec point)
{
    return collide_path_distance(obstacle->from, obstacle->to, &point, 1) - obstacle->radius;
}

/* Returns the time until a point at `height` above a line reaches the line. `rise` is the point's
 * speed away from it. */
static double time_to_line(double height, double rise)
{
    return rise < 0 ? greater(height, 0) / -rise : INFINITY;
}

static void keep_sooner(Touch *first, Touch touch)
{
    if (touch.seconds < first->seconds)
        *first = touch;
}

static void touch_walls(Body body, double radius, Touch *first)
{
    const double room = 0.5 - radius; /* how far the centre can be from the middle */
    const Vec normals[] = {{body.vel.x < 0 ? 1 : -1, 0}, {0, body.vel.y < 0 ? 1 : -1}};
    for (int axis = 0; axis < 2; axis++) {
        const double height = room + vec_dot(vec_sub(body.pos, vec(0.5, 0.5)), normals[axis]);
        keep_sooner(first, (Touch){time_to_line(height, vec_dot(body.vel, normals[axis])),
                                   normals[axis], NO_OBSTACLE});
    }
}

/* The time is the lesser root of |offset + vel t|^2 = reach^2. */
static Touch touch_circle(Body body, Vec centre, double reach, int index)
{
    const Vec offset = vec_sub(body.pos, centre);
    const double closing = -vec_dot(offset, body.vel);
    const double outside = greater(vec_dot(offset, offset) - reach * reach, 0);
    const double discriminant = closing * closing - vec_dot(body.vel, body.vel) * outside;
    if (closing <= 0 || discriminant < 0)
        return (Touch){INFINITY};
    const double seconds = outside / (closing + sqrt(discriminant));
    return (Touch){seconds, vec_unit(vec_step(offset, body.vel, seconds)), index};
}

/* Touches the long side of a bar that faces the disc. */
static Touch touch_side(Body body, const Obstacle *bar, double reach, int index)
{
    const Vec line = vec_sub(bar->to, bar->from);
    const Vec offset = vec_sub(body.pos, bar->from);
    const Vec normal = vec_scale(vec_left(vec_unit(line)), vec_cross(line, offset) < 0 ? -1 : 1);
    const double seconds = time_to_line(vec_dot(offset, normal) - reach, vec_dot(body.vel, normal));
    if (seconds == INFINITY)
        return (Touch){INFINITY};
    const double along = vec_dot(vec_step(offset, body.vel, seconds), line);
    return (Touch){along >= 0 && along <= vec_dot(line, line) ? seconds : INFINITY, normal, index};
}

/* Whether the point is within `range` of the box round the obstacle's line. */
static bool is_near(const Obstacle *obstacle, Vec point, double range)
{
    const Vec from = vec_sub(obstacle->from, point);
    const Vec to = vec_sub(obstacle->to, point);
    return greater(greater(lesser(from.x, to.x), lesser(from.y, to.y)),
                   -lesser(greater(from.x, to.x), greater(from.y, to.y))) <= range;
}

Touch rebound_first_touch(const Enclosure *enclosure, Body body, double radius, double seconds)
{
    const double range = radius + greater(fabs(body.vel.x), fabs(body.vel.y)) * seconds;
    Touch first = {INFINITY};
    if (enclosure->walled && collide_wall_distance(body.pos) <= range)
        touch_walls(body, radius, &first);
    for (int i = 0; i < enclosure->count; i++) {
        const Obstacle *obstacle = &enclosure->obstacles[i];
        const double reach = obstacle->radius + radius;
        if (!is_near(obstacle, body.pos, range + obstacle->radius))
            continue;
        keep_sooner(&first, touch_circle(body, obstacle->from, reach, i));
        if (vec_equal(obstacle->from, obstacle->to))
            continue;
        keep_sooner(&first, touch_circle(body, obstacle->to, reach, i));
        keep_sooner(&first, touch_side(body, obstacle, reach, i));
    }
    return first.seconds <= seconds ? first : (Touch){INFINITY};
}

Rebound rebound_fly(const Enclosure *enclosure, Body body, double radius, double seconds)
{
    Rebound flight = {body, NO_OBSTACLE};
    for (int impacts = 0; impacts < MAX_IMPACTS; impacts++) {
        const Touch touch = rebound_first_touch(enclosure, flight.body, radius, seconds);
        const Vec vel = flight.body.vel;
        flight.body.pos = vec_step(flight.body.pos, vel, lesser(touch.seconds, seconds));
        if (touch.seconds == INFINITY)
            break;
        flight.body.vel = vec_step(vel, touch.normal, -2 * vec_dot(vel, touch.normal));
        seconds -= touch.seconds;
        if (touch.obstacle == NO_OBSTACLE)
            flight.hit_wall = true;
        else
            flight.obstacle = touch.obstacle;
    }
    return flight;
}
