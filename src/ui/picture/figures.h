/* Figures: things whose shapes are drawn as text in data/art/figures.txt, and found by name.
 *
 * A figure starts with a line `= NAME X,Y ...`. The points are half of an outline that faces along
 * x, in tenths of the thing's radius; the other half is their mirror image. Drawings follow, from
 * the smallest to the largest, with a blank line between them. The first has one row, and is the
 * figure's icon. A row is a backtick, its characters, a backtick, and the same in ASCII.
 *
 * Among the first characters, a letter, a sign or a disc is a hole in the body. A name that the
 * file lacks gets the figure `default`, with the name's initial in the place of each `?`.
 *
 * A thing gets the largest drawing that suits its size. Where all are too small, it gets the
 * outline. A ship is always drawn from an outline, and needs no drawing. */
#pragma once

#include "ui/picture/solid.h"

/* Draws a SHAPE_FIGURE, with its shield and the signs of its state. */
void figures_draw(const Viewport *view, const Shape *shape);

/* Gets the outline of a shape's figure, turned to its heading. Returns false if the file has no
 * figure of that name with an outline. */
bool figures_outline(const Viewport *view, const Shape *shape, Polygon *outline);

/* Draws the figure's largest drawing that fits, in the middle of the area, outside any arena. */
void figures_draw_in(Canvas *canvas, Rect area, Role role, const char *name);
