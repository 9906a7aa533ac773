/* Draws in the arena as a grid of dots, two by four to a cell. A cell shows its dots as braille, or
 * as one ASCII character. Dots are counted from the top left. */
#pragma once

#include "ui/picture/canvas.h"

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4, BRAILLE_BLANK = 0x2800 };

/* A cell shows the highest layer in it. Up to LAYER_BODY, braille dots of all layers add up. */
typedef enum {
    LAYER_EMPTY, /* nothing, or a background star */
    LAYER_SPARK,
    LAYER_GUIDE,
    LAYER_LINE,
    LAYER_WARNING,
    LAYER_BODY,
    LAYER_SOLID, /* block elements */
    LAYER_LABEL,
    LAYER_GLYPH,
    LAYER_SHIP,
    LAYER_SHOT, /* an enemy's */
    LAYER_BALL,
} Layer;

typedef struct {
    Canvas *canvas;
    Rect area; /* the cells that show the world's unit square */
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

/* Converts an offset in the world to dots. The result is bounded, so that a wild value from a file
 * can neither overflow nor draw for ever. */
Vec dots_offset(const Viewport *view, Vec offset);

/* Returns a shape's position in dots. A moving shape jumps by `step` whole dots, so that it keeps
 * its outline and is redrawn less often. */
Vec dots_place(const Viewport *view, const Shape *shape, int step);

/* Returns the dot that contains a position. */
Dot dots_at(Vec place);

/* Returns the cell that contains a dot, or NULL outside an arena that does not wrap. */
Cell *dots_cell(const Viewport *view, Dot dot);

/* Returns the bit that a dot has in the braille character of its cell. */
uint8_t dots_braille(Dot dot);

void dots_plot(const Brush *brush, Dot dot);
void dots_line(Brush brush, Dot from, Dot to);

/* Puts a character in the dot's cell, unless the cell shows a higher layer. */
void dots_glyph(const Brush *brush, Dot dot, uint32_t glyph, Style style);

/* Blanks a cell. In the rich look, the colour of a solid that covered most of it becomes the
 * background. */
void dots_uncover(const Viewport *view, Cell *cell);
