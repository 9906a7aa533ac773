/* The outlines of shapes, which both looks share, and the rich look's way of filling them: with
 * block elements, lit from the top left. */
#pragma once

#include "ui/picture/dots.h"

enum { POLYGON_MAX_CORNERS = 28 };

#define SHIP_NOSE 1.6 /* the distance from a ship's middle to its nose, in its radii */

typedef struct {
    Vec corners[POLYGON_MAX_CORNERS]; /* in dots, relative to the shape's position */
    int count;
} Polygon;

/* Returns the outline of a sphere, a rock, a saucer, a ship or a ball. */
Polygon polygon_of(const Viewport *view, const Shape *shape);

/* Returns an outline that is turned to the shape's heading. The corners are in radii of the shape,
 * with x pointing forwards. */
Polygon polygon_turned(const Viewport *view, const Shape *shape, const Vec corners[], int count);

/* Writes each x at which the outline crosses the height `y`, unsorted, and returns their number. */
int polygon_crossings(const Polygon *polygon, double y, double crossings[POLYGON_MAX_CORNERS]);

/* Gets two opposite corners of the bounding box. */
void polygon_bounds(const Polygon *polygon, Vec *least, Vec *most);

/* Fills the outline with shaded blocks, at `place` in dots. */
void solid_draw(const Viewport *view, const Shape *shape, Vec place, const Polygon *outline);
