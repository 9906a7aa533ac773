/* Draws the shapes and labels of a scene into cells, in the canvas's look. */
#pragma once

#include "ui/picture/canvas.h"

/* Draws the world's unit square over `area`. The caller has drawn the backdrop there. */
void raster_draw(Canvas *canvas, Rect area, const Scene *scene);

/* Returns the world point at the centre of a cell. The point may lie outside the unit square. */
Vec raster_point(Rect area, int x, int y);
