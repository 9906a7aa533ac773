/* Shapes to cells: as braille, with two by four dots to a cell, or as plain ASCII. */
#pragma once

#include "ui/picture/canvas.h"

/* The unit square fills `area`. */
void raster_draw(Canvas *canvas, Rect area, const Scene *scene);

/* The world point at the centre of a cell, which may lie outside the square. */
Vec raster_point(Rect area, int x, int y);
