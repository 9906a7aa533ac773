/* Figures: things whose shapes are drawn as text in data/art/figures.txt, and found by name.
 *
 * A figure starts with a line `= NAME`. Drawings follow, from the smallest to the largest, with a
 * blank line between them. The first has one row, and is the figure's icon. A row is a backtick,
 * its characters, a backtick, and the same in ASCII. Among the first, a letter, a sign or a disc is
 * a hole in the body. A thing gets the largest drawing that suits its size, enlarged if need be.
 *
 * A name that the file lacks gets the figure `default`, with its initial in the place of each `?`.
 *
 * A ship turns, and so has an outline and no drawings: `= NAME X,Y ...`. The points are half of a
 * hull that faces along x, in tenths of its radius. The other half is their mirror image. */
#pragma once

#include "ui/picture/solid.h"

enum { FIGURE_MAX_COLUMNS = 9, FIGURE_MAX_ROWS = 4 };

typedef struct {
    int width, height;
    uint32_t codes[FIGURE_MAX_ROWS][FIGURE_MAX_COLUMNS];
    char ascii_chars[FIGURE_MAX_ROWS][FIGURE_MAX_COLUMNS];
} FigureDrawing;

/* Gets the figure's largest drawing within these limits, or else its icon. */
void figures_choose(const char *name, double columns, int rows, FigureDrawing *chosen);

/* Whether that character of the drawing is a hole in the body. */
bool figures_is_hole(const FigureDrawing *drawing, uint32_t code);

/* Draws a SHAPE_FIGURE, with its shield and the signs of its state. */
void figures_draw(const Viewport *view, const Shape *shape);

/* Gets a ship's outline, turned to its heading. Returns false if the file has none for it. */
bool figures_outline(const Viewport *view, const Shape *ship, Polygon *outline);

/* Draws the figure's largest drawing that fits, in the middle of the area, outside any arena. */
void figures_draw_in(Canvas *canvas, Rect area, Role role, const char *name);
