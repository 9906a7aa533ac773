/* Platforms and bumpers inside the square, and when an arc of the ball first meets one.
 *
 * It is all worked out for the ball's centre, to which a platform is a convex polygon: a side at
 * the ball's radius on either hand, and six flat facets round each end. So every impact with one is
 * the root of a quadratic, and rolling over an end is as exact as rolling along a side. The facets
 * lie within 0.0007 of a true half circle, and inside it, so that platforms join without a bump. */
#pragma once

#include "engine/ballistics.h"

enum { TERRAIN_CAPACITY = 32 }; /* the most bumpers, and the most platforms of each surface */

#define TERRAIN_BUMPER_RADIUS 0.045
#define TERRAIN_BUMPER_REACH (TERRAIN_BUMPER_RADIUS + BALLISTIC_RADIUS)

/* A shorter platform has no reliable direction, and is ignored. */
#define TERRAIN_MIN_LENGTH 0.001

/* A ball this near to a face touches it. Rounding errors are a million times smaller. */
#define TERRAIN_TOUCH_TOLERANCE 1e-9

/* A speed or an acceleration below this is only a rounding error, and counts as zero. */
#define TERRAIN_MOTION_TOLERANCE 1e-12

/* Where two surfaces lie in one line, as a patch of ice on the floor does, the one that is later in
 * this list counts. */
typedef enum {
    SURFACE_PLAIN, /* the surface of the walls too */
    SURFACE_ICY,
    SURFACE_SPRINGY,
    SURFACE_STICKY,
    SURFACE_BUMPER,
} Surface;

enum { PLATFORM_SURFACES = SURFACE_BUMPER };

/* A line with no thickness, at any slope. */
typedef struct {
    Vec from, to;
} Platform;

typedef struct {
    Platform platforms[PLATFORM_SURFACES][TERRAIN_CAPACITY];
    int platform_counts[PLATFORM_SURFACES];
    Vec bumpers[TERRAIN_CAPACITY];
    int bumper_count;
} Terrain;

typedef struct {
    double seconds; /* the time from the arc's start; INFINITY if the arc meets nothing */
    Vec normal;     /* a unit vector, towards the ball */
    Surface surface;
} Contact;

int terrain_count(const Terrain *terrain, Surface surface);
bool terrain_is_empty(const Terrain *terrain);

/* Returns the index of the first platform or bumper of that surface which a ball at `centre` would
 * overlap, or -1. */
int terrain_overlap(const Terrain *terrain, Surface surface, Vec centre);

/* Finds the arc's first contact with a wall, a platform or a bumper. A ball that rests or rolls on
 * a face meets that face at once if the arc's acceleration presses the ball into it, and otherwise
 * never. */
Contact terrain_first_contact(const Terrain *terrain, const Arc *arc);

/* For an arc that rolls on a face with that normal, returns how far the ball can go in the unit
 * direction `ahead` until it is just past the end of the face, or the start of another in the same
 * line. */
double terrain_room_to_roll(const Terrain *terrain, const Arc *arc, Vec normal, Vec ahead);
