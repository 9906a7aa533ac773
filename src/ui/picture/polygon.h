/* The outline of each kind of shape. Both looks draw the same one. */
#pragma once

#include "ui/picture/dots.h"

enum { POLYGON_MAX_CORNERS = 28 };

/* In dots, relative to the place where it is drawn. */
typedef struct {
    Vec corners[POLYGON_MAX_CORNERS];
    int count;
} Polygon;

/* Of a sphere, a rock, a saucer, a ship or a ball. */
Polygon polygon_of(const Viewport *view, const Shape *shape);

/* Of those corners, which are in the shape's radii, with x where it points. */
Polygon polygon_turned(const Viewport *view, const Shape *shape, const Vec corners[], int count);

/* Writes where the outline crosses that height, in no order, and returns how often it does. */
int polygon_crossings(const Polygon *polygon, double y, double crossings[POLYGON_MAX_CORNERS]);

/* The least and the greatest of each coordinate. */
void polygon_bounds(const Polygon *polygon, Vec *least, Vec *most);
