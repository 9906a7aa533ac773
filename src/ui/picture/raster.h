/* A scene's arena to cells, in the canvas's look. */
#pragma once

#include "ui/picture/canvas.h"

/* The unit square fills `area`, whose backdrop has been drawn. */
void raster_draw(Canvas *canvas, Rect area, const Scene *scene);

/* The world point at the centre of a cell, which may lie outside the square. */
Vec raster_point(Rect area, int x, int y);
