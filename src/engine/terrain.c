#include "engine/terrain.h"

#include "engine/collide.h"
#include "engine/polynomial.h"

#include <stddef.h>

enum { WALLS = 4, END_FACETS = 6, PLATFORM_FACES = 2 * (END_FACETS + 1) };

/* How far a ball rolls past a corner: enough to be clear of it, so that it cannot dither there. */
#define OVERSHOOT 1e-6

/* A straight piece of the boundary that the ball's centre cannot cross. */
typedef struct {
    Vec start;  /* the face runs from here along vec_left(normal) */
    Vec normal; /* a unit vector, pointing outwards */
    double length;
    Vec before, after; /* the normals of the neighbouring faces, at the start and at the end */
    Surface surface;
} Face;

/* An iterator over the faces that an arc is near enough to meet: the walls, then each
 * platform's. */
typedef struct {
    const Terrain *terrain;
    Vec centre;
    double range;
    int surface, index; /* which platform comes next */
    Face faces[PLATFORM_FACES];
    int face_count, next_face;
} FaceSearch;

int terrain_count(const Terrain *terrain, Surface surface)
{
    return surface == SURFACE_BUMPER ? terrain->bumper_count : terrain->platform_counts[surface];
}

bool terrain_is_empty(const Terrain *terrain)
{
    int count = 0;
    for (Surface surface = SURFACE_PLAIN; surface <= SURFACE_BUMPER; surface++)
        count += terrain_count(terrain, surface);
    return count == 0;
}

int terrain_overlap(const Terrain *terrain, Surface surface, Vec centre)
{
    if (surface == SURFACE_BUMPER)
        return collide_any(centre, terrain->bumpers, terrain->bumper_count,
                           TERRAIN_BUMPER_REACH - TERRAIN_TOUCH_TOLERANCE);
    for (int i = 0; i < terrain->platform_counts[surface]; i++) {
        const Platform platform = terrain->platforms[surface][i];
        if (collide_path(platform.from, platform.to, centre,
                         BALLISTIC_RADIUS - TERRAIN_TOUCH_TOLERANCE))
            return i;
    }
    return -1;
}

/* Computes a platform's faces, anticlockwise: the facets round one end, a long side, the facets
 * round the other end, and the other long side. */
static void platform_faces(Platform platform, Surface surface, Face faces[PLATFORM_FACES])
{
    /* Unit vectors, with x along the platform. The corners are 30 degrees apart, and the normals
     * lie half way between them. */
    static const double cos15 = 0.9659258262890683;
    static const double sin15 = 0.25881904510252074;
    static const double cos30 = 0.8660254037844386;
    static const double cos45 = 0.7071067811865476;
    const Vec corners[] = {{0, -1},      {0.5, -cos30}, {cos30, -0.5}, {1, 0},
                           {cos30, 0.5}, {0.5, cos30},  {0, 1}};
    const Vec normals[] = {{sin15, -cos15}, {cos45, -cos45}, {cos15, -sin15}, {cos15, sin15},
                           {cos45, cos45},  {sin15, cos15},  {0, 1}};
    const Vec along = vec_sub(platform.to, platform.from);
    const Vec unit = vec_unit(along);
    for (int i = 0; i < PLATFORM_FACES; i++) {
        const bool far_end = i <= END_FACETS;
        const int k = i % (END_FACETS + 1);
        const Vec outwards = vec_scale(unit, far_end ? 1 : -1);
        faces[i] = (Face){vec_step(far_end ? platform.to : platform.from,
                                   vec_rotate(corners[k], outwards), BALLISTIC_RADIUS),
                          vec_rotate(normals[k], outwards),
                          k == END_FACETS ? vec_length(along) : 2 * sin15 * BALLISTIC_RADIUS,
                          .surface = surface};
    }
    for (int i = 0; i < PLATFORM_FACES; i++) {
        faces[i].before = faces[(i + PLATFORM_FACES - 1) % PLATFORM_FACES].normal;
        faces[i].after = faces[(i + 1) % PLATFORM_FACES].normal;
    }
}

static void start_search(FaceSearch *search, const Terrain *terrain, const Arc *arc)
{
    /* The walls' faces are longer than the square, so that the ball never reaches their ends. */
    static const Face walls[WALLS] = {{{2, BALLISTIC_LOW}, {0, 1}, 3},
                                      {{-1, BALLISTIC_HIGH}, {0, -1}, 3},
                                      {{BALLISTIC_LOW, -1}, {1, 0}, 3},
                                      {{BALLISTIC_HIGH, 2}, {-1, 0}, 3}};
    search->terrain = terrain;
    search->centre = arc->start.pos;
    search->range = ballistic_range(arc) + BALLISTIC_RADIUS + OVERSHOOT;
    search->surface = search->index = search->next_face = 0;
    search->face_count = WALLS;
    for (int i = 0; i < WALLS; i++)
        search->faces[i] = walls[i];
}

static bool is_near(const FaceSearch *search, Platform platform)
{
    /* The bounding box rules out most platforms cheaply. */
    const Vec from = vec_sub(platform.from, search->centre);
    const Vec to = vec_sub(platform.to, search->centre);
    return greater(lesser(from.x, to.x), lesser(from.y, to.y)) <= search->range &&
           lesser(greater(from.x, to.x), greater(from.y, to.y)) >= -search->range &&
           vec_distance(from, to) >= TERRAIN_MIN_LENGTH &&
           collide_path(platform.from, platform.to, search->centre, search->range);
}

/* Returns the next face, or NULL after the last. */
static const Face *next_face(FaceSearch *search)
{
    while (search->next_face == search->face_count) {
        if (search->surface == PLATFORM_SURFACES)
            return NULL;
        if (search->index == search->terrain->platform_counts[search->surface]) {
            search->surface++;
            search->index = 0;
            continue;
        }
        const Platform platform = search->terrain->platforms[search->surface][search->index++];
        if (is_near(search, platform)) {
            platform_faces(platform, (Surface)search->surface, search->faces);
            search->face_count = PLATFORM_FACES;
            search->next_face = 0;
        }
    }
    return &search->faces[search->next_face++];
}

static double zero_within(double value, double tolerance)
{
    return fabs(value) <= tolerance ? 0 : value;
}

static double height_above(const Face *face, Vec point)
{
    return zero_within(vec_dot(vec_sub(point, face->start), face->normal), TERRAIN_TOUCH_TOLERANCE);
}

static bool lies_in_line(const Face *face, Vec point, Vec normal)
{
    return vec_distance(face->normal, normal) <= TERRAIN_MOTION_TOLERANCE &&
           height_above(face, point) == 0;
}

static double component(Vec motion, Vec normal)
{
    return zero_within(vec_dot(motion, normal), TERRAIN_MOTION_TOLERANCE);
}

static bool heads_into(Vec normal, Vec velocity, Vec acceleration)
{
    const double rise = component(velocity, normal);
    return rise < 0 || (rise == 0 && component(acceleration, normal) < 0);
}

static double time_to_face(const Face *face, const Arc *arc)
{
    const double seconds = ballistic_time_to_line(height_above(face, arc->start.pos),
                                                  component(arc->start.vel, face->normal),
                                                  component(arc->acceleration, face->normal));
    if (seconds > arc->seconds)
        return INFINITY;
    const Body ball = ballistic_along(arc, seconds);
    const double along = vec_dot(vec_sub(ball.pos, face->start), vec_left(face->normal));
    if (along < -TERRAIN_TOUCH_TOLERANCE || along > face->length + TERRAIN_TOUCH_TOLERANCE)
        return INFINITY;
    /* At a corner, the ball collides only if it heads into both faces. Otherwise it just grazes the
     * corner, as when it rolls from one platform on to the next. */
    if (along < TERRAIN_TOUCH_TOLERANCE && !heads_into(face->before, ball.vel, arc->acceleration))
        return INFINITY;
    if (along > face->length - TERRAIN_TOUCH_TOLERANCE &&
        !heads_into(face->after, ball.vel, arc->acceleration))
        return INFINITY;
    return seconds;
}

static Contact bumper_contact(Vec bumper, const Arc *arc)
{
    /* The polynomial is |p + v t + a t^2 / 2|^2 - reach^2, with p measured from the bumper. */
    const Vec p = vec_sub(arc->start.pos, bumper);
    const Vec v = arc->start.vel;
    const Vec a = arc->acceleration;
    const Polynomial gap = {{vec_dot(p, p) - TERRAIN_BUMPER_REACH * TERRAIN_BUMPER_REACH,
                             2 * vec_dot(p, v), vec_dot(v, v) + vec_dot(p, a), vec_dot(v, a),
                             vec_dot(a, a) / 4}};
    Contact contact = {polynomial_first_fall(&gap, arc->seconds), .surface = SURFACE_BUMPER};
    if (contact.seconds <= arc->seconds)
        contact.normal = vec_unit(vec_sub(ballistic_along(arc, contact.seconds).pos, bumper));
    return contact;
}

Contact terrain_first_contact(const Terrain *terrain, const Arc *arc)
{
    Contact first = {INFINITY};
    FaceSearch search;
    start_search(&search, terrain, arc);
    for (const Face *face = next_face(&search); face; face = next_face(&search)) {
        const double seconds = time_to_face(face, arc);
        if (seconds > arc->seconds)
            continue;
        /* Of two faces in one line, the later one's surface counts, whichever of them rounding puts
         * first. */
        if (seconds < first.seconds ||
            lies_in_line(face, ballistic_along(arc, first.seconds).pos, first.normal))
            first = (Contact){lesser(seconds, first.seconds), face->normal, face->surface};
    }
    for (int i = 0; i < terrain->bumper_count; i++) {
        if (!collide_circles(arc->start.pos, terrain->bumpers[i],
                             search.range + TERRAIN_BUMPER_RADIUS))
            continue;
        const Contact contact = bumper_contact(terrain->bumpers[i], arc);
        if (contact.seconds < first.seconds)
            first = contact;
    }
    return first;
}

double terrain_room_to_roll(const Terrain *terrain, const Arc *arc, Vec normal, Vec ahead)
{
    double room = INFINITY;
    FaceSearch search;
    start_search(&search, terrain, arc);
    for (const Face *face = next_face(&search); face; face = next_face(&search)) {
        if (!lies_in_line(face, arc->start.pos, normal))
            continue;
        const Vec corners[2] = {face->start, vec_step(face->start, vec_left(normal), face->length)};
        for (int i = 0; i < 2; i++) {
            const double distance = vec_dot(vec_sub(corners[i], arc->start.pos), ahead);
            if (distance > -OVERSHOOT / 2)
                room = lesser(room, distance + OVERSHOOT);
        }
    }
    return room;
}
