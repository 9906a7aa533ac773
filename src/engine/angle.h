/* Angles, in degrees anticlockwise from the x axis. The sine and cosine are our own, because
 * libm's differ in the last bit between machines, and a replay would drift. */
#pragma once

#include "engine/vec.h"

#define ANGLE_PI 3.14159265358979323846

/* Returns the equivalent angle in [0, 360). */
double angle_wrap(double degrees);

/* Returns the unit vector (cos, sin), which is exact at every quarter turn. */
Vec angle_direction(double degrees);

/* Returns the nearest of the eight compass points, counted anticlockwise: 0 is right, 2 is up. */
int angle_octant(Vec direction);
