/* The arena as a grid of dots, two by four to a cell, and drawing in them: as braille, or as one
 * ASCII character for all of a cell's. Dots are counted from the top left. */
#pragma once

#include "ui/picture/canvas.h"

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4 };

/* A cell shows the highest layer in it. Up to LAYER_BODY, braille dots of all layers add up. */
typedef enum {
    LAYER_EMPTY, /* or a star */
    LAYER_SPARK,
    LAYER_GUIDE,
    LAYER_LINE,
    LAYER_BODY,
    LAYER_SOLID, /* the cell's rank is then the number of its samples that are covered */
    LAYER_LABEL,
    LAYER_GLYPH,
    LAYER_SHIP,
    LAYER_BALL,
} Layer;

typedef struct {
    Canvas *canvas;
    Rect area; /* which the unit square fills */
    bool wraps;
} Viewport;

typedef struct {
    int x, y;
} Dot;

typedef struct {
    const Viewport *view;
    Layer layer;
    Role role;
    double strength;
    char ascii_char;
} Brush;

/* A stretch in the world, in dots. It is bounded, so that a wild value from a file can neither
 * overflow nor draw for ever. */
Vec dots_offset(const Viewport *view, Vec offset);

/* Where a shape is drawn. One that moves keeps to whole dots, `step` at a time: it then keeps its
 * outline, and is redrawn less often. */
Vec dots_place(const Viewport *view, const Shape *shape, int step);

Dot dots_at(Vec place);

/* The cell that holds a dot; NULL outside the arena, unless that wraps. */
Cell *dots_cell(const Viewport *view, Dot dot);

void dots_plot(const Brush *brush, Dot dot);
void dots_line(Brush brush, Dot from, Dot to);

/* Takes the whole cell, unless something higher has it. */
void dots_glyph(const Brush *brush, Dot dot, uint32_t glyph, Style style);

/* Blanks a cell. If a solid covered most of it, that becomes its background. */
void dots_uncover(Cell *cell);
